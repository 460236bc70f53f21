"""Data sets to and from WEKA's Instances, as arrays and never as text."""

import numpy as np

from wekabridge.java import rows
from wekabridge.java.objects import JavaObject, field, floats, java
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
    if rows.any_sparse(instances):
        values = rows.sparse_values(instances)
    else:
        columns = map(instances.attributeToDoubleArray, range(len(attributes)))
        values = np.column_stack([floats(column) for column in columns])
    weights = rows.weights_of(instances)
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
    if len(data):
        header.addAll(rows.sparse_rows(data) if data.is_sparse else rows.dense_rows(data))
    return header


def _to_attribute(attribute: Attribute) -> JavaObject:
    make, name = java("weka.core.Attribute"), attribute.name
    match attribute.kind:
        case "numeric":
            made = make(name)
        case "nominal":
            made = make(name, rows.java_texts(attribute.labels))
        case "date":
            made = make(name, attribute.date_format or _DEFAULT_DATE_FORMAT)
        case "string":
            made = make(name, True)
            rows.add_texts(made, attribute.labels)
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
    if kind == "relational":
        inner = to_dataset(attribute.relation()).attributes
        bags = tuple(
            to_dataset(attribute.relation(index)) for index in range(attribute.numValues())
        )
        return Attribute(name, kind, attributes=inner, bags=bags, weight=weight)
    if kind == "date" and attribute.getDateFormat() != _DEFAULT_DATE_FORMAT:
        return Attribute(name, kind, date_format=attribute.getDateFormat(), weight=weight)
    return Attribute(name, kind, rows.texts_of(attribute), weight=weight)


def predictors_of(header: JavaObject) -> list[int]:
    return [index for index in range(header.numAttributes()) if index != header.classIndex()]
