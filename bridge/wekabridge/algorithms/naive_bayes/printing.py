"""WEKA's two layouts of a NaiveBayes model: a table by class, and the older list."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from wekabridge.algorithms.discretize.parameters import bin_labels
from wekabridge.algorithms.naive_bayes.parameters import (
    CountEstimator,
    Estimator,
    KernelEstimator,
    NaiveBayesParameters,
    NormalEstimator,
)
from wekabridge.numerics import Floats
from wekabridge.numerics.java_text import aligned, double_text, fixed
from wekabridge_arff import Attribute, Dataset

_TITLE = "Naive Bayes Classifier"

#: A line's heading, and its cell for each class.
_Line = tuple[str, list[str]]


def model_text(model: NaiveBayesParameters, header: Dataset) -> str | None:
    """Return None for a file that lacks the weight sums, or numbers that WEKA cannot lay out."""
    for each in model.estimators:
        if isinstance(each, NormalEstimator) and (
            each.weight_sums is None or np.isinf([each.precision, *each.means]).any()
        ):
            return None
    return (_as_list if model.old_format else _as_table)(model, header)


def _as_table(model: NaiveBayesParameters, header: Dataset) -> str:
    priors = [f"({fixed(share, 2)})" for share in model.class_counts / model.class_total]
    blocks, headings = [], ["  weight sum"]
    for attribute, each in zip(header.attributes, model.estimators, strict=False):
        values = [f"  {value}" for value in _values(model, each, attribute)]
        blocks.append((attribute.name, list(_lines(each, values))))
        headings += [attribute.name, *values]
        if isinstance(each, KernelEstimator):
            # WEKA measures this one without its indent.
            headings.append(f"K{max(map(len, each.values))}: mean (weight)")
    margin = 2 + max(map(_length, headings))
    width = 1 + max(*map(_length, (*header.labels, *priors)), *map(_cell_width, model.estimators))

    def line(heading: str, cells: Sequence[str], room: int) -> str:
        padded = (" " * (width - _length(cell)) + cell for cell in cells)
        return heading + " " * (room - _length(heading)) + "".join(padded)

    text = [_TITLE, "", "Class".rjust(margin + width), line("Attribute", header.labels, margin)]
    text += [line("", priors, margin), "=" * (margin + width * len(priors) + 1)]
    for name, lines in blocks:
        text += [name, *(line(*each, margin + 1) for each in lines), ""]
    return "\n".join(text) + "\n"


def _length(text: str) -> int:
    """Java counts a character such as an emoji twice."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _values(model: NaiveBayesParameters, estimator: Estimator, attribute: Attribute) -> list[str]:
    if not isinstance(estimator, CountEstimator) or estimator.cuts is None:
        return list(attribute.labels)
    return list(bin_labels(estimator.cuts.tolist(), model.numbered_bins))


def _lines(estimator: Estimator, values: Sequence[str]) -> Iterator[_Line]:
    if isinstance(estimator, CountEstimator):
        rows = [*estimator.counts.T, estimator.totals]
        for value, counts in zip([*values, "  [total]"], rows, strict=True):
            yield value, list(map(double_text, counts))
        return
    deviations = _rounded(estimator.deviations)
    precisions = [fixed(estimator.precision, 4)] * len(deviations)
    if isinstance(estimator, NormalEstimator):
        yield "  mean", _rounded(estimator.means)
        yield "  std. dev.", deviations
        yield "  weight sum", _rounded(estimator.weight_sums)
        yield "  precision", precisions
        return
    kernels = _kernel_cells(estimator)
    yield "  [# kernels]", [str(len(cells)) for cells in kernels]
    yield "  [std. dev]", deviations
    yield "  [precision]", precisions
    for place in range(max(map(len, kernels))):
        cells = [each[place] if place < len(each) else "--" if each else "0" for each in kernels]
        yield f"  K{place + 1}: mean (weight)", cells


def _rounded(values: Floats | None) -> list[str]:
    return [fixed(value, 4) for value in (() if values is None else values)]


def _kernel_cells(estimator: KernelEstimator) -> list[list[str]]:
    return [
        [f"{fixed(value, 4)} ({fixed(weight, 1)})" for value, weight in zip(*pair, strict=True)]
        for pair in zip(estimator.values, estimator.weights, strict=True)
    ]


def _cell_width(estimator: Estimator) -> int:
    """Return the room that WEKA asks for, which its cells may still overflow."""
    if isinstance(estimator, CountEstimator):
        return max(len(double_text(count)) for count in (*estimator.counts.flat, *estimator.totals))
    if isinstance(estimator, KernelEstimator):
        return max((len(cell) for cells in _kernel_cells(estimator) for cell in cells), default=0)
    if math.isnan(estimator.precision):
        return 0
    sizes = np.fmax(abs(estimator.means), estimator.precision)
    return max(7 if size < 1 else int(math.log(size) / math.log(10) + 6) for size in sizes)


def _as_list(model: NaiveBayesParameters, header: Dataset) -> str | None:
    if not model.estimators:
        return None
    text = [_TITLE]
    for number, label in enumerate(header.labels):
        prior = aligned(model.class_counts[number] / model.class_total, 4, 2)
        text.append(f"\n\nClass {label}: Prior probability = {prior}\n\n")
        for name, estimator in zip(header.names, model.estimators, strict=False):
            text.append(f"{name}:  {_description(estimator, number)}\n")
    return "".join(text)


def _description(estimator: Estimator, label: int) -> str:
    if isinstance(estimator, CountEstimator):
        total = estimator.totals[label]
        *counts, whole = (
            fixed(count, 2) if total > 1 else double_text(count)
            for count in (*estimator.counts[label], total)
        )
        return f"Discrete Estimator. Counts =  {' '.join(counts)}  (Total = {whole})"
    deviation, precision = estimator.deviations[label], double_text(estimator.precision)
    if isinstance(estimator, NormalEstimator):
        return (
            f"Normal Distribution. Mean = {fixed(estimator.means[label], 4)} "
            f"StandardDev = {fixed(deviation, 4)} "
            f"WeightSum = {_rounded(estimator.weight_sums)[label]} Precision = {precision}"
        )
    values, weights = estimator.values[label], estimator.weights[label]
    text = f"{len(values)} Normal Kernels. \nStandardDev = {aligned(deviation, 6, 4)}"
    text += f" Precision = {precision}  \n"
    if not len(values):
        return f"{text}Mean = 0"
    text += f"Means = {' '.join(map(double_text, values))}"
    if (weights != 1).any():
        text += f"\nWeights =  {' '.join(map(double_text, weights))}"
    return text
