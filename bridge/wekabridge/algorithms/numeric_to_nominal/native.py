"""NumericToNominal, which makes a label of each number in the training rows."""

import numpy as np

from wekabridge.algorithms.numeric_to_nominal.parameters import (
    NumericToNominalParameters,
    distinct_texts,
)
from wekabridge.algorithms.numeric_to_nominal.spec import NumericToNominalSpec
from wekabridge.errors import TrainingError
from wekabridge.numerics import Floats
from wekabridge.results.filter_parameters import NUMBERS, Batch
from wekabridge.training.filters import Filter, in_range
from wekabridge_arff import Attribute
from wekabridge_arff.attribute import first_repeat


class NumericToNominal(Filter[NumericToNominalSpec]):
    def fit(self, batch: Batch) -> NumericToNominalParameters:
        numeric = batch.columns_of(NUMBERS, class_too=True)
        columns = in_range(numeric, self.spec.columns, self.spec.invert, batch)
        labels = tuple(_labels(batch.attributes[each], batch.values[:, each]) for each in columns)
        return NumericToNominalParameters(columns, labels)


def _labels(attribute: Attribute, cells: Floats) -> tuple[str, ...]:
    texts, _ = distinct_texts(attribute, cells[~np.isnan(cells)])
    if attribute.kind == "date" and (text := first_repeat(texts)) is not None:
        raise TrainingError(
            f"NumericToNominal cannot tell apart two dates of {attribute.name!r}, which its "
            f"format both writes as {text!r}."
        )
    return tuple(dict.fromkeys(texts))
