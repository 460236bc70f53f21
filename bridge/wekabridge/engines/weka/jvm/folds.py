"""Training and test rows, divided by WEKA's own methods."""

from collections.abc import Iterator
from dataclasses import dataclass

import jpype
import numpy as np

from wekabridge.java.instances import require_header, to_instances
from wekabridge.java.objects import JavaObject, deep_copy, floats, implement, java, method_handle
from wekabridge.numerics import Ints
from wekabridge.specs import CrossValidation, GivenFolds, Mode, PercentageSplit, SuppliedTest
from wekabridge_arff import Attribute, Dataset


@dataclass(frozen=True)
class Division:
    train: JavaObject
    test: JavaObject
    train_rows: Ints
    test_rows: Ints


def divide(data: Dataset, instances: JavaObject, mode: Mode) -> Iterator[Division]:
    """Yield each fold when it is asked for."""
    if isinstance(mode, SuppliedTest):
        test = to_instances(mode.data)
        require_header(instances, test, "The test data does not match the training data")
        yield Division(instances, test, np.arange(len(data)), np.arange(len(mode.data)))
        return
    if isinstance(mode, GivenFolds):
        for pair in mode.parts:
            train, test = (_unshared(_rows_of(instances, rows)) for rows in pair)
            yield Division(train, test, *pair)
        return
    # WEKA's rows carry no identity, so their numbers go through the same shuffles beside them.
    numbers = np.column_stack([np.arange(len(data)), data.column(data.class_index)])
    header = (
        Attribute("row"),
        Attribute("class", "nominal", data.labels) if data.labels else Attribute("class"),
    )
    numbered = to_instances(Dataset(header, numbers))
    for (train, test), parts in zip(_parts(instances, mode), _parts(numbered, mode), strict=True):
        rows = (floats(part.attributeToDoubleArray(0)).astype(np.int64) for part in parts)
        yield Division(_unshared(train), _unshared(test), *rows)


def _unshared(rows: JavaObject) -> JavaObject:
    """A date attribute writes wrong dates if folds in two threads use it at once."""
    instances = java("weka.core.Instances")
    if not rows.checkForAttributeType(java("weka.core.Attribute").DATE):
        return rows
    own = instances(deep_copy(instances(rows, 0)), rows.numInstances())
    own.addAll(rows)
    return own


def _rows_of(instances: JavaObject, rows: Ints) -> JavaObject:
    """Pick rows in a loop that Java runs."""
    row_at = implement(
        "java.util.function.IntFunction",
        method_handle("weka.core.Instances", "instance").bindTo(instances),
    )
    arrays, part = java("java.util.Arrays"), java("weka.core.Instances")(instances, len(rows))
    part.addAll(
        arrays.asList(
            arrays.stream(jpype.JInt[:](rows.astype(np.int32))).mapToObj(row_at).toArray()
        )
    )
    return part


def _parts(
    instances: JavaObject, mode: CrossValidation | PercentageSplit
) -> Iterator[tuple[JavaObject, JavaObject]]:
    copy, random = java("weka.core.Instances"), java("java.util.Random")(mode.seed)
    shuffled, count = copy(instances), instances.numInstances()
    if isinstance(mode, CrossValidation):
        shuffled.randomize(random)
        shuffled.stratify(mode.folds)
        for fold in range(mode.folds):
            yield shuffled.trainCV(mode.folds, fold, random), shuffled.testCV(mode.folds, fold)
        return
    if not mode.preserve_order:
        shuffled.randomize(random)
    size = int(java("java.lang.Math").round(jpype.JDouble(count * mode.percent / 100)))
    yield copy(shuffled, 0, size), copy(shuffled, size, count - size)
