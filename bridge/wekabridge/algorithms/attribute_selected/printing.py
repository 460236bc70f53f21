"""What WEKA prints of the selection before a classifier."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, cast

from wekabridge.algorithms.attribute_selected.spec import AttributeSelectedClassifierSpec
from wekabridge.algorithms.best_first.native import Explored, evaluations_in_weka
from wekabridge.algorithms.best_first.spec import BestFirstSpec
from wekabridge.algorithms.catalogue import native_spec, owner
from wekabridge.algorithms.listing import listed
from wekabridge.algorithms.ranker.spec import RankerSpec
from wekabridge.numerics.java_text import aligned
from wekabridge.specs import Scheme, kept_order
from wekabridge.training import Found, Subset, SubsetEvaluator
from wekabridge.training.subsets import listed_start
from wekabridge_arff import Dataset

_TITLES = {
    "GainRatioAttributeEval": "Gain Ratio feature evaluator",
    "InfoGainAttributeEval": "Information Gain Ranking Filter",
    "SymmetricalUncertAttributeEval": "Symmetrical Uncertainty Ranking Filter",
}
_MEASURES_BY_CLASS = {
    "f-meas": "F-measure",
    "auc": "area under the ROC curve",
    "auprc": "area under the precision-recall curve",
}
_ORDER_OF_ADDING = (
    "\n\tRanking is the order that attributes were added, starting "
    "\n\twith no attributes. The merit scores in the left column"
    "\n\tare the goodness of the subset after the adding the"
    "\n\tcorresponding attribute in the right column to the subset.\n"
)
_ORDER_OF_REMOVING = (
    "\n\tRanking is the order that attributes were removed, starting "
    "\n\twith all attributes. The merit scores in the left"
    "\n\tcolumn are the goodness of the remaining attributes in the"
    "\n\tsubset after removing the corresponding in the right column"
    "\n\tattribute from the subset.\n"
)


@dataclass(frozen=True)
class Report:
    """A finished selection. Its columns count the class, which stands at ``class_index``."""

    spec: AttributeSelectedClassifierSpec
    found: Found
    class_index: int

    def text(self, header: Dataset) -> str:
        evaluator = native_spec(self.spec.evaluator, "evaluator")
        of_subsets = issubclass(owner(evaluator).native, SubsetEvaluator)
        kind = "nominal" if header.labels else "numeric"
        target = f"Class ({kind}): {self.class_index + 1} {header.class_attribute.name}"
        return (
            "\n\n=== Attribute Selection on all input data ===\n\n"
            f"Search Method:\n{self._search_text()}\n"
            f"Attribute {'Subset ' * of_subsets}Evaluator (supervised, {target}):\n"
            f"{_evaluator_text(evaluator, header.labels)}\n{self._result_text()}"
        )

    def reduced(self, header: Dataset) -> Dataset:
        """Return the header after the Remove filter that WEKA makes of the selection."""
        listed_columns = [*self.found.selected, self.class_index]
        kept = kept_order(tuple(range(len(self.found.names))), listed_columns)
        reduced = header.keep([header.index_of(self.found.names[column]) for column in kept])
        signature = f"-weka.filters.unsupervised.attribute.Remove-V-R{_ranges(listed_columns)}"
        return replace(reduced, relation=header.relation + signature)

    def search_as_run(self) -> Scheme:
        """A search that has run lists the attributes of its ``-P`` one by one."""
        return listed(self.spec.search, {"-P": self._start_text()})

    @property
    def _search(self) -> Any:
        return native_spec(self.spec.search, "search")

    @property
    def _predictors(self) -> Subset:
        return tuple(each for each in range(len(self.found.names)) if each != self.class_index)

    def _start_text(self) -> str | None:
        search = self._search
        ranges = search.ignored if isinstance(search, RankerSpec) else search.start
        columns = listed_start(ranges, False, self._predictors)
        if not columns and isinstance(search, BestFirstSpec) and search.direction == 0:
            # WEKA's list has a place for the class too, which stays 0.
            columns = [*self._predictors, 0]
        if not columns:
            return None
        # It means to leave out the class, and leaves out the entry at the class's position.
        return "".join(
            f"{column + 1}{',' * (place < len(columns) - 1)}"
            for place, column in enumerate(columns)
            if place != self.class_index
        )

    def _search_text(self) -> str:
        search, start = self._search, self._start_text()
        merit = f"\tMerit of best subset found: {aligned(abs(self.found.merit), 8, 3)}\n"
        if isinstance(search, BestFirstSpec):
            count = evaluations_in_weka(search, cast(Explored, self.found), self._predictors)
            direction = ("backward", "forward", "bi-directional")[search.direction]
            return (
                f"\tBest first.\n\tStart set: {'no attributes' if start is None else start}\n"
                f"\tSearch direction: {direction}\n"
                f"\tStale search after {search.patience} node expansions\n"
                f"\tTotal number of subsets evaluated: {count}\n{merit}"
            )
        threshold = f"\tThreshold for discarding attributes: {aligned(search.threshold, 8, 4)}\n"
        threshold *= search.threshold != RankerSpec.threshold
        if isinstance(search, RankerSpec):
            ignored = f"\tIgnored attributes: {start}\n" * bool(search.ignored)
            return f"\tAttribute ranking.\n{ignored}{threshold}"
        unlisted = "all attributes" if search.backward else "no attributes"
        order = _ORDER_OF_REMOVING if search.backward else _ORDER_OF_ADDING
        return (
            f"\tGreedy Stepwise ({'backwards' if search.backward else 'forwards'}).\n"
            f"\tStart set: {unlisted if start is None else start}\n"
            f"{order + threshold if search.rank else merit}"
        )

    def _result_text(self) -> str:
        selected, names = self.found.selected, self.found.names
        numbers = f"{','.join(str(column + 1) for column in selected)} : {len(selected)}\n"
        summary = f"Selected attributes: {numbers * bool(selected)}"
        if isinstance(self._search, BestFirstSpec) or not getattr(self._search, "rank", True):
            return summary + "".join(f"{' ' * 21}{names[column]}\n" for column in selected)
        ranking = self.found.ranking[: len(selected)]
        score_format = _width_and_decimals([score for _, score in ranking])
        number_width = int(math.log(len(names)) + 1) + 1
        lines = (
            f"{aligned(score, *score_format)}{column + 1:{number_width}} {names[column]}\n"
            for column, score in ranking
        )
        return f"Ranked attributes:\n{''.join(lines)}\n{summary}"


def _evaluator_text(spec: Any, labels: tuple[str, ...]) -> str:
    name = spec.short_name()
    if name == "CorrelationAttributeEval":
        return "\tCorrelation Ranking Filter"
    if name == "WrapperSubsetEval":
        classifier = listed(spec.classifier)
        lines = [
            "Wrapper Subset Evaluator",
            f"Learning scheme: {classifier.name}",
            f"Scheme options: {''.join(f'{word} ' for word in classifier.options)}",
            f"Subset evaluation: {_measure_text(spec, labels)}",
            f"Number of folds for accuracy estimation: {spec.folds}",
        ]
    elif name == "CfsSubsetEval":
        lines = ["CFS Subset Evaluator"]
        lines += ["Treating missing values as a separate value"] * spec.missing_separate
        lines += ["Including locally predictive attributes"] * spec.locally_predictive
    else:
        lines = [_TITLES.get(name, name)]
        lines += ["Missing values treated as separate"] * getattr(spec, "missing_separate", False)
        lines += ["Numeric attributes are just binarized"] * getattr(spec, "binarize", False)
    return "".join(f"\t{line}\n" for line in lines)


def _measure_text(wrapper: Any, labels: tuple[str, ...]) -> str:
    measure: str = wrapper.measure
    if measure in _MEASURES_BY_CLASS:
        index = wrapper.target_index(labels)
        target = "" if index is None else f"(class value: {labels[index]})"
        return f"{_MEASURES_BY_CLASS[measure]} {target}"
    if measure in ("rmse", "mae"):
        return measure.upper() + " (probability estimates)" * bool(labels)
    if measure == "corr-coeff":
        return "correlation coefficient"
    return "classification accuracy" if labels else "RMSE"


def _width_and_decimals(scores: Sequence[float]) -> tuple[int, int]:
    """WEKA shows about three digits of the smallest fraction."""
    whole_places = decimals = 0
    for score in filter(math.isfinite, scores):
        if fraction := abs(score) % 1:
            decimals = max(decimals, int(abs(math.log(fraction) / math.log(10)) + 3))
        if abs(score) < 1:
            whole_places = max(whole_places, 2)
        elif score > 0:
            whole_places = max(whole_places, int(math.log(score) / math.log(10)) + 1)
    return whole_places + decimals + 1, decimals


def _ranges(columns: Sequence[int]) -> str:
    """Return columns numbered from 1, with each run as its two ends."""
    runs = groupby(enumerate(columns), lambda pair: pair[1] - pair[0])
    numbers = ([column + 1 for _, column in run] for _, run in runs)
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in numbers)
