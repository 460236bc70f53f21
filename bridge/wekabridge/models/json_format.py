"""The native model file, which docs/models.md describes field by field."""

from typing import Any, get_args

import numpy as np

from wekabridge.algorithms.catalogue import parameters_from_json, parameters_to_json
from wekabridge.results import Model, Parameters, Provenance, Validation
from wekabridge.results.json_values import Field, canonical, checksum, doubles, dump, parse
from wekabridge.specs import EngineName, ExactMath
from wekabridge_arff import Attribute, DataError, Dataset
from wekabridge_arff.errors import shown
from wekabridge_arff.limits import MAX_NESTING

FORMAT = "wekabridge-model"
VERSION = 2

_PROVENANCE = ("engine", "math", "versions", "options", "digests")
_KINDS = ("numeric", "nominal", "date", "string", "relational")


def to_json(model: Model, parameters: Parameters) -> bytes:
    header, validation = model.header, model.validation
    content: dict[str, Any] = {
        "provenance": {name: getattr(model.provenance, name) for name in _PROVENANCE},
        "header": {
            "relation": header.relation,
            "class": header.class_attribute.name,
            "attributes": [_attribute_record(each, model.ranges) for each in header.attributes],
        },
        "selected": [header.attributes[index].name for index in model.selected],
        "whole_numbers": sorted(model.whole_numbers),
        "validation": validation
        and {"mode": validation.mode, "confusion": doubles(validation.confusion)},
        "parameters": parameters_to_json(parameters),
    }
    # A model is written in the oldest version that holds it, so that more releases can read it.
    is_old_kind = (
        content["parameters"]["type"] in ("naive_bayes", "perceptron", "zero_r") and header.labels
    )
    version = (
        1 if is_old_kind and model.provenance.math == "portable" and not model.time_zones else 2
    )
    if version > 1:
        content["time_zones"] = model.time_zones
    text, canonical_text = dump(content, "  ")
    return (
        f'{{\n  "format": "{FORMAT}",\n  "version": {version},\n'
        f'  "checksum": "{checksum(canonical_text)}",\n  "model": {text}\n}}\n'
    ).encode()


def _attribute_record(
    attribute: Attribute, ranges: dict[str, tuple[float, float]]
) -> dict[str, Any]:
    """A string attribute's values and a relational one's bags are training data, and stay out."""
    record: dict[str, Any] = {"name": attribute.name, "kind": attribute.kind}
    if attribute.kind == "nominal":
        record["labels"] = list(attribute.labels)
    if attribute.kind == "date":
        record["date_format"] = attribute.date_format
    if attribute.kind in ("numeric", "date"):
        record["range"] = doubles(ranges[attribute.name]) if attribute.name in ranges else None
    if attribute.kind == "relational":
        record["attributes"] = [_attribute_record(inner, {}) for inner in attribute.attributes]
    return record


def from_json(content: bytes) -> Model:
    file = Field(parse(content))
    if not isinstance(file.value, dict) or file.value.get("format") != FORMAT:
        raise DataError(f'it is not a wekabridge model: it lacks "format": "{FORMAT}".')
    version = file["version"].number()
    if version > VERSION:
        raise DataError(
            f"the model has format version {version:g}, and this wekabridge reads up to "
            f"{VERSION}. Upgrade wekabridge."
        )
    if version not in range(1, VERSION + 1):
        file["version"].refuse(f"is {version:g}")
    model = _read_model(file["model"], version)
    stored = file.optional("checksum")
    if stored and stored.text() != checksum(canonical(file["model"].value)):
        raise DataError(
            "the model was changed or damaged after it was saved: its checksum does not match. "
            'If you edited it on purpose, set "checksum" to null.'
        )
    return model


def _read_model(field: Field, version: float) -> Model:
    header = _read_header(field["header"])
    selected = _read_selected(field["selected"], header)
    attributes, classes = [header.attributes[index] for index in selected], len(header.labels)
    validation = None
    if tested := field.optional("validation"):
        validation = Validation(tested["mode"].text(), tested["confusion"].matrix(classes, classes))
    return Model(
        header=header,
        selected=selected,
        parameters=parameters_from_json(field["parameters"], attributes, header.class_attribute),
        provenance=_read_provenance(field["provenance"], version),
        ranges=_read_ranges(field["header"]["attributes"]),
        whole_numbers=frozenset(
            field["whole_numbers"].texts() if "whole_numbers" in field.value else ()
        ),
        validation=validation,
        time_zones=field["time_zones"].texts_by_name() if version > 1 else {},
    )


def _read_header(field: Field) -> Dataset:
    attributes = [_read_attribute(each) for each in field["attributes"].items()]
    names, target = [attribute.name for attribute in attributes], field["class"].text()
    if target not in names or not _can_be_class(attributes[names.index(target)]):
        field["class"].refuse(
            f"is {shown(target)}, which is no nominal attribute with labels, and no numeric one"
        )
    no_rows = np.empty((0, len(attributes)))
    return Dataset(attributes, no_rows, None, field["relation"].text(), names.index(target))


def _can_be_class(attribute: Attribute) -> bool:
    return bool(attribute.labels) or attribute.kind in ("numeric", "date")


def _read_attribute(field: Field, depth: int = 0) -> Attribute:
    kind = field["kind"].one_of(_KINDS)
    if depth > MAX_NESTING:
        field.refuse("is nested too deeply")
    inner = field["attributes"].items() if kind == "relational" else []
    return Attribute(
        name=field["name"].text(),
        kind=kind,
        labels=field["labels"].texts() if kind == "nominal" else (),
        date_format=field["date_format"].text() if kind == "date" else None,
        attributes=tuple(_read_attribute(each, depth + 1) for each in inner),
    )


def _read_ranges(attributes: Field) -> dict[str, tuple[float, float]]:
    ranges = {}
    for field in attributes.items():
        if field["kind"].text() in ("numeric", "date") and field.optional("range"):
            low, high = field["range"].ascending(2).tolist()
            ranges[field["name"].text()] = low, high
    return ranges


def _read_selected(field: Field, header: Dataset) -> tuple[int, ...]:
    unused = {header.attributes[index].name: index for index in header.predictors}
    selected = []
    for item in field.items():
        if item.text() not in unused:
            item.refuse(f"is {shown(item.text())}, which is repeated, the class or no attribute")
        selected.append(unused.pop(item.text()))
    return tuple(selected)


def _read_provenance(field: Field, version: float) -> Provenance:
    # Whatever trained a model of version 1, it predicts with portable math.
    math = field["math"].one_of(get_args(ExactMath) if version > 1 else ("platform", "portable"))
    return Provenance(
        engine=field["engine"].one_of(get_args(EngineName)),
        math=math if version > 1 else "portable",
        versions=field["versions"].texts_by_name(),
        options=field["options"].texts_by_name(),
        digests=field["digests"].texts_by_name(),
    )
