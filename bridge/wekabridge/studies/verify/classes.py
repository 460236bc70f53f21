"""Which attribute was the class. The Classify tab does not say, but its results show it."""

import re
from dataclasses import replace

import numpy as np

from wekabridge.studies.verify.printed import CORRECT, CORRELATION, plain
from wekabridge.studies.verify.record import Record
from wekabridge_arff import Attribute, Dataset
from wekabridge_arff.matrix import look_up
from wekabridge_arff.recode import as_nominal

_MOST_CANDIDATES = 4
#: Such an evaluator prints every attribute but the class.
_UNSUPERVISED = "Attribute Evaluator (unsupervised)"


def with_each_class(record: Record, data: Dataset) -> list[Dataset]:
    """Return the data with each class that suits the record, the likeliest first."""
    figures, width = record.printed.figures or record.on_training.figures, len(data.attributes)
    if record.tab == "Classify" and record.class_number is None and figures:
        order = _numeric(record, data) if CORRELATION in figures else _nominal(record, data)
    elif record.tab == "Cluster" and record.ignored and record.classes_to_clusters:
        hidden = set(map(plain, record.ignored.splitlines()))
        order = [i for i in reversed(range(width)) if plain(data.names[i]) in hidden]
    elif _UNSUPERVISED in record.model:
        order = [i for i in reversed(range(width)) if not _is_in_model(record, data.names[i])]
        order = order or [data.class_index]
    elif (number := record.class_number or _left_out_of_table(record, width)) is not None:
        order = [width - 1 if number == -1 else number - 1] if -1 <= number <= width else []
    else:
        order = [data.class_index]
    return [as_class(record, data, index) for index in order[:_MOST_CANDIDATES]]


def as_class(record: Record, data: Dataset, index: int) -> Dataset:
    """Make a column the class. A table declares no labels, so they are given the record's order."""
    data, printed = data.derive(class_index=index), record.printed
    if data.class_attribute.kind != "nominal" and not (
        CORRECT in printed.figures or printed.labels
    ):
        return data
    attribute, cells = as_nominal((data.class_attribute, data.column(index)), ascending=True)
    own = {plain(label): label for label in attribute.labels}
    if len(own) == len(attribute.labels) and own.keys() <= set(printed.labels):
        codes = np.array([printed.labels.index(label) for label in own], dtype=np.float64)
        labels = tuple(own.get(label, label) for label in printed.labels)
        attribute, cells = replace(attribute, labels=labels), look_up(codes, cells)
    return data.with_columns({index: (attribute, cells)})


def has_class(record: Record, data: Dataset) -> bool:
    if record.tab != "Select attributes":
        return record.tab == "Classify" or record.classes_to_clusters
    return not (_UNSUPERVISED in record.model and _is_in_model(record, data.class_attribute.name))


def with_dummy_class(data: Dataset) -> Dataset:
    """Stand in for "No class", since a data set always has one."""
    attributes = (*data.attributes, Attribute("no class", "nominal", ("none",)))
    return Dataset(attributes, np.column_stack([data.dense(), np.zeros(len(data))]), data.weights)


def class_counts(data: Dataset) -> tuple[float, ...]:
    cells = data.column(data.class_index)
    known = ~np.isnan(cells)
    counts = np.bincount(cells[known].astype(np.intp), data.weights[known], len(data.labels))
    return tuple(counts.tolist())


def _nominal(record: Record, data: Dataset) -> list[int]:
    labels, totals = record.printed.labels, np.array(record.printed.class_totals)
    is_all_rows = not (record.split or record.has_test_file)
    ranked = []
    for index, attribute in enumerate(data.attributes):
        if attribute.kind != "nominal":
            column = data.column(index)
            count = len(np.unique(column[~np.isnan(column)]))
            is_few = count <= len(labels) if labels else index == data.class_index
            if attribute.kind not in ("numeric", "string") or not is_few:
                continue
        candidate = as_class(record, data, index)
        if labels and len(candidate.labels) != len(labels):
            continue
        is_named_alike = not labels or tuple(map(plain, candidate.labels)) == labels
        distance = 0.0
        if len(totals):
            counts = np.array(class_counts(candidate))
            distance = abs(counts / max(counts.sum(), 1) - totals / max(totals.sum(), 1)).sum()
        # Labels that the log spells otherwise still give themselves away by their counts.
        if is_named_alike or (is_all_rows and distance < 1e-9):
            is_predictor = _is_in_model(record, attribute.name)
            ranked.append((not is_named_alike, distance * is_all_rows, is_predictor, -index))
    ranked.sort()
    # Once a column has the right labels and counts, one with other counts is no candidate.
    is_exact = bool(ranked) and ranked[0][:2] <= (False, 1e-9)
    return [-each[3] for each in ranked if not is_exact or each[:2] <= (False, 1e-9)]


def _numeric(record: Record, data: Dataset) -> list[int]:
    """An error over its relative error is the class's own spread, which few columns share."""
    figures, model = record.printed.figures, plain(record.model)
    error, relative = (figures.get(f"Root {kind} squared error") for kind in ("mean", "relative"))
    spread = 100 * error.value / relative.value if error and relative and relative.value else 0
    ranked = []
    for index, attribute in enumerate(data.attributes):
        column = data.column(index) if attribute.kind in ("numeric", "date") else np.empty(0)
        if len(column := column[~np.isnan(column)]):
            equation = rf"(Model|LM num: \d+) {re.escape(plain(attribute.name))} ="
            distance = abs(float(column.std()) / spread - 1) if spread > 0 else 0
            ranked.append((not re.search(equation, model), distance, -index))
    ranked.sort()
    is_named = bool(ranked) and not ranked[0][0]
    return [-index for _, distance, index in ranked if distance < ranked[0][1] + 0.25][
        : 1 if is_named else None
    ]


def _is_in_model(record: Record, name: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(plain(name))}(?!\w)", plain(record.model)))


def _left_out_of_table(record: Record, width: int) -> int | None:
    """A selection by fold has a line for every attribute but the class."""
    listed = {
        int(n[1]) for name in record.printed.figures if (n := re.match(r"Attribute (\d+)", name))
    }
    others = set(range(1, width + 1)) - listed
    return others.pop() if listed and len(others) == 1 else None
