"""The Preprocess tab: filters fitted on all of a data set."""

from collections.abc import Sequence
from dataclasses import replace

from wekabridge.algorithms.catalogue import make_native
from wekabridge.numerics.arithmetic import quietly
from wekabridge.numerics.java_math import MATH_CODES
from wekabridge.numerics.java_text import double_text
from wekabridge.specs import Math, Scheme, exact_math
from wekabridge.specs.filters import FilterSpec
from wekabridge.training import Table
from wekabridge.training.filters import batch_of
from wekabridge_arff import DataError, Dataset


def apply(
    batches: Sequence[Dataset], filters: Sequence[Scheme], use_class: bool, math: Math = "platform"
) -> list[Dataset]:
    """Fit each filter on the first batch, and pass every batch through it."""
    code = MATH_CODES[exact_math(math)]
    untrained = [make_native(each, "filter", code) for each in filters]
    tables, relation = [batch_of(Table(batch, code)) for batch in batches], batches[0].relation
    for scheme, each in zip(filters, untrained, strict=True):
        # If an earlier filter removed the class, the Explorer takes the last attribute.
        place = tables[0].class_index
        place = len(tables[0].attributes) - 1 if place is None else place
        train, *tests = (
            replace(table, class_index=place if use_class else None) for table in tables
        )
        with quietly():
            parameters, filtered = each.fit_apply(train)
            tables = [filtered, *map(parameters.apply, tests)]
        if not filtered.attributes:
            raise DataError(f"{scheme.short_name} leaves no attributes.")
        relation += _signature(each.spec, scheme)
    return [table.to_dataset(relation) for table in tables]


def _signature(spec: FilterSpec, scheme: Scheme) -> str:
    """Return what a filter adds to the name of a relation."""
    words = [*spec.listed_options(), *(flag for flag in spec.cosmetic if flag in scheme.options)]
    texts = (double_text(word) if isinstance(word, float) else str(word) for word in words)
    return f"-{spec.class_name}{''.join(texts)}"
