"""The Preprocess tab: filters fitted on all of a data set."""

from collections.abc import Sequence

from weka.core.dataset import Instances
from weka.filters import Filter

from wekabridge.engines.weka.jvm import schemes
from wekabridge.errors import TrainingError
from wekabridge.java.instances import to_dataset, to_instances
from wekabridge.java.objects import reported_as
from wekabridge.specs import Scheme
from wekabridge_arff import DataError, Dataset


def apply(batches: Sequence[Dataset], filters: Sequence[Scheme], use_class: bool) -> list[Dataset]:
    """Fit each filter on the first batch, and pass every batch through it."""
    untrained = [Filter(jobject=schemes.configured(each, schemes.FILTER)[1]) for each in filters]
    tables = [Instances(to_instances(batch)) for batch in batches]
    for scheme, each in zip(filters, untrained, strict=True):
        for table in tables:
            if not use_class:
                table.no_class()
            elif not table.has_class():  # An earlier filter removed it. The Explorer does the same.
                table.class_is_last()
        with reported_as(TrainingError, f"{scheme.short_name} cannot filter this data"):
            each.inputformat(tables[0])
            tables = each.filter(tables)
        if not tables[0].num_attributes:
            raise DataError(f"{scheme.short_name} leaves no attributes.")
    return [to_dataset(table.jobject) for table in tables]
