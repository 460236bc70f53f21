"""Filters by themselves: the Preprocess tab, and a scikit-learn transformer's two steps."""

from collections.abc import Sequence

from weka.core.dataset import Instances
from weka.filters import Filter

from wekabridge.engines.weka.jvm import classes, schemes, stored
from wekabridge.errors import SpecError, TrainingError
from wekabridge.java.instances import to_dataset, to_instances
from wekabridge.java.objects import reported_as, short_name
from wekabridge.specs import Scheme
from wekabridge_arff import DataError, Dataset


def apply(batches: Sequence[Dataset], filters: Sequence[Scheme], use_class: bool) -> list[Dataset]:
    """Fit each filter on the first batch, and pass every batch through it."""
    untrained = [Filter(jobject=schemes.configured(each, classes.FILTER)[1]) for each in filters]
    tables = [Instances(to_instances(batch)) for batch in batches]
    for scheme, each in zip(filters, untrained, strict=True):
        for table in tables:
            if not use_class:
                table.no_class()
            elif not table.has_class():  # An earlier filter removed it. The Explorer does the same.
                table.class_is_last()
        tables = _fitted_through(each, scheme, tables)
    return [to_dataset(table.jobject) for table in tables]


def works_on_rows(scheme: Scheme) -> bool:
    """Whether a filter, or a MultiFilter's part, is one of WEKA's that choose or weigh rows."""
    scheme = classes.class_names().expand(scheme, classes.FILTER.package)
    if scheme.short_name in ("MultiFilter", "PartitionedMultiFilter"):
        return any(map(works_on_rows, scheme.children()))
    only_stores = scheme.short_name in ("NonSparseToSparse", "SparseToNonSparse")
    return "supervised.instance." in scheme.name and not only_stores


def fit(data: Dataset, scheme: Scheme, has_class: bool) -> tuple[bytes, Dataset]:
    """Return a fitted filter, serialised, and what it made of its training rows."""
    scheme, untrained = schemes.configured(scheme, classes.FILTER)
    each, table = Filter(jobject=untrained), _table(data, has_class)
    (filtered,) = _fitted_through(each, scheme, [table])
    if has_class and not filtered.has_class():
        raise SpecError(
            f"{scheme.short_name} would remove y, which WEKA sees as the last attribute. "
            "Give X's columns by their numbers."
        )
    return stored.to_bytes(each.jobject), _without_class(filtered)


def transform(content: bytes, data: Dataset, has_class: bool) -> Dataset:
    each = Filter(jobject=stored.from_bytes(content))
    with reported_as(TrainingError, f"{short_name(each.jobject)} cannot filter this data"):
        return _without_class(each.filter(_table(data, has_class)))


def _table(data: Dataset, has_class: bool) -> Instances:
    table = Instances(to_instances(data))
    if not has_class:
        table.no_class()
    return table


def _without_class(table: Instances) -> Dataset:
    data = to_dataset(table.jobject)
    if table.has_class() and not data.predictors:
        raise DataError("The filter leaves no columns of X.")
    return data.keep(data.predictors) if table.has_class() else data


def _fitted_through(each: Filter, scheme: Scheme, tables: list[Instances]) -> list[Instances]:
    with reported_as(TrainingError, f"{scheme.short_name} cannot filter this data"):
        each.inputformat(tables[0])
        tables = each.filter(tables)
    if not tables[0].num_attributes:
        raise DataError(f"{scheme.short_name} leaves no attributes.")
    return tables
