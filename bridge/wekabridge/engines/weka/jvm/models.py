"""Trained classifiers as Models."""

from dataclasses import replace
from functools import partial

from wekabridge.algorithms.attribute_selected.from_weka import kept_columns, transforms
from wekabridge.algorithms.catalogue import read_parameters
from wekabridge.algorithms.filtered_classifier.parameters import without_removals
from wekabridge.engines.weka.engine import printed_model
from wekabridge.engines.weka.jvm import model_files, runtime
from wekabridge.engines.weka.jvm.training import ATTRIBUTE_SELECTED, Trained
from wekabridge.java.objects import JavaObject, class_name, field
from wekabridge.results import Model, Provenance
from wekabridge_arff import Dataset


def to_model(
    trained: Trained,
    data: Dataset,
    instances: JavaObject,
    provenance: Provenance,
    serialized: bytes | None = None,
) -> Model:
    """Describe a classifier that was trained on rows of ``data``, also given as ``instances``."""
    classifier = trained.classifier
    serialized = serialized or model_files.write(classifier, instances)
    selected = data.predictors
    if class_name(classifier) == ATTRIBUTE_SELECTED:
        finished = field(classifier, "m_AttributeSelection")
        if finished is not None and not transforms(finished):
            selected, classifier = kept_columns(finished), classifier.getClassifier()
    if (parameters := read_parameters(classifier)) is not None:
        selected, parameters = without_removals(selected, parameters)
    model = Model(data.take([]), selected, parameters, provenance, trained.selection, serialized)
    math, jars = runtime.installation.math, runtime.installation.added_jars
    return replace(model, jars=jars, make_text=partial(printed_model, serialized, math, jars))


def printed(content: bytes) -> str:
    content = model_files.unpacked(content)
    classifier, _ = model_files.read(content)
    with model_files.guarded(len(content)):
        return str(classifier.toString())
