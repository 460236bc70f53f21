"""Data sets to and from WEKA's Instances, as arrays and never as text."""

from collections import deque
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

import jpype
import numpy as np

from wekabridge.java.objects import JavaObject, field, floats, implement, is_a, java
from wekabridge.numerics import Floats
from wekabridge_arff import Attribute, DataError, Dataset
from wekabridge_arff.dataset import Kind

#: In the order of WEKA's type numbers.
_KINDS: tuple[Kind, ...] = ("numeric", "nominal", "string", "date", "relational")
_DEFAULT_DATE_FORMAT = "yyyy-MM-dd'T'HH:mm:ss"


def to_instances(data: Dataset) -> JavaObject:
    instances = _filled(_header(data.relation, data.attributes), data)
    instances.setClassIndex(data.class_index)
    return instances


def to_dataset(instances: JavaObject) -> Dataset:
    attributes = [_from_attribute(instances.attribute(i)) for i in range(instances.numAttributes())]
    rows = list(map(instances.instance, range(instances.numInstances())))
    if any(is_a(row, "weka.core.SparseInstance") for row in rows):
        values = _sparse_values(rows, len(attributes))
    else:
        columns = map(instances.attributeToDoubleArray, range(len(attributes)))
        values = np.column_stack([floats(column) for column in columns])
    weights = np.fromiter((row.weight() for row in rows), np.float64, len(rows))
    return Dataset(attributes, values, weights, instances.relationName(), instances.classIndex())


def attribute_names(instances: JavaObject) -> tuple[str, ...]:
    return tuple(instances.attribute(index).name() for index in range(instances.numAttributes()))


def time_zones(header: JavaObject) -> dict[str, str]:
    """Return the zone in which each date attribute reads its text, where that is not UTC."""
    zones = {}
    for attribute in map(header.attribute, range(header.numAttributes())):
        if attribute.isDate():
            date_format = field(field(attribute, "m_AttributeInfo"), "m_DateFormat")
            zones[attribute.name()] = date_format.getTimeZone().toZoneId().normalized().getId()
    return {name: zone for name, zone in zones.items() if zone != "Z"}


def require_header(expected: JavaObject, instances: JavaObject, context: str) -> None:
    if difference := expected.equalHeadersMsg(instances):
        raise DataError(f"{context}: {' '.join(difference.split())}")


def _header(relation: str, attributes: tuple[Attribute, ...]) -> JavaObject:
    declared = java("java.util.ArrayList")([_to_attribute(each) for each in attributes])
    return java("weka.core.Instances")(relation, declared, 0)


def _filled(header: JavaObject, data: Dataset) -> JavaObject:
    if data.is_sparse:
        deque(map(header.add, _sparse_rows(data)), maxlen=0)
    elif len(data):
        values = jpype.JArray.of(np.ascontiguousarray(data.values))
        rows = java("java.util.Arrays").stream(values).map(_dense_row_maker())
        header.addAll(java("java.util.Arrays").asList(rows.toArray()))
        for row in np.flatnonzero(data.weights != 1).tolist():
            header.instance(row).setWeight(data.weights[row])
    return header


@cache
def _dense_row_maker() -> JavaObject:
    """Return a Java function from values to a row of weight 1, so that Java runs the loop."""
    handles = java("java.lang.invoke.MethodHandles")
    constructor = java("weka.core.DenseInstance").class_.getConstructor(
        jpype.JDouble, jpype.JDouble[:]
    )
    make = handles.publicLookup().unreflectConstructor(constructor)
    return implement("java.util.function.Function", handles.insertArguments(make, 0, [1.0]))


def _sparse_rows(data: Dataset) -> Iterator[JavaObject]:
    matrix = data.values.tocsr().astype(np.float64)
    matrix.sum_duplicates()
    columns = matrix.indices.astype(np.int32)
    make_row, doubles, ints = java("weka.core.SparseInstance"), jpype.JDouble[:], jpype.JInt[:]
    for weight, (start, end) in zip(data.weights.tolist(), pairwise(matrix.indptr), strict=True):
        yield make_row(
            weight, doubles(matrix.data[start:end]), ints(columns[start:end]), matrix.shape[1]
        )


def _to_attribute(attribute: Attribute) -> JavaObject:
    make, name = java("weka.core.Attribute"), attribute.name
    match attribute.kind:
        case "numeric":
            made = make(name)
        case "nominal":
            made = make(name, java("java.util.ArrayList")(attribute.labels))
        case "date":
            made = make(name, attribute.date_format or _DEFAULT_DATE_FORMAT)
        case "string":
            made = make(name, True)
            deque(map(made.addStringValue, attribute.labels), maxlen=0)
            if made.numValues() != len(attribute.labels):
                raise DataError(f"The string attribute {name!r} lists one text twice.")
        case "relational":
            header = _header(name, attribute.attributes)
            made = make(name, header)
            for bag in attribute.bags:
                made.addRelation(_filled(_header(name, bag.attributes), bag))
    made.setWeight(attribute.weight)
    return made


def _from_attribute(attribute: JavaObject) -> Attribute:
    name, kind, weight = attribute.name(), _KINDS[attribute.type()], float(attribute.weight())
    indices = range(attribute.numValues())
    if kind == "relational":
        inner = to_dataset(attribute.relation()).attributes
        bags = tuple(to_dataset(attribute.relation(index)) for index in indices)
        return Attribute(name, kind, attributes=inner, bags=bags, weight=weight)
    if kind == "date" and attribute.getDateFormat() != _DEFAULT_DATE_FORMAT:
        return Attribute(name, kind, date_format=attribute.getDateFormat(), weight=weight)
    return Attribute(name, kind, tuple(map(attribute.value, indices)), weight=weight)


def _sparse_values(rows: list[JavaObject], width: int) -> Floats:
    from scipy.sparse import csr_array

    rows = list(map(java("weka.core.SparseInstance"), rows))
    values = [floats(field(row, "m_AttValues")) for row in rows]
    columns = [np.array(field(row, "m_Indices"), dtype=np.int32) for row in rows]
    starts = np.cumsum([0, *map(len, values)])
    matrix: Floats = csr_array(
        (np.concatenate(values), np.concatenate(columns), starts), shape=(len(rows), width)
    )
    return matrix


def predictors_of(header: JavaObject) -> list[int]:
    return [index for index in range(header.numAttributes()) if index != header.classIndex()]
