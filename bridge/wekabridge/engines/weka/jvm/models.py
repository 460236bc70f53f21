"""Trained classifiers as Models."""

from wekabridge.engines.weka.jvm import model_files, schemes, selection
from wekabridge.engines.weka.jvm.instances import attribute_names
from wekabridge.engines.weka.jvm.java import JavaObject, class_name, field
from wekabridge.engines.weka.jvm.parameters import read_parameters
from wekabridge.engines.weka.jvm.training import ATTRIBUTE_SELECTED, Trained
from wekabridge.results import Model, Provenance
from wekabridge.specs import Pipeline, Selector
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
    if _selects_columns(classifier):
        reduced = attribute_names(field(classifier, "m_ReducedHeader"))
        columns = {name: index for index, name in enumerate(data.names)}
        selected = tuple(columns[name] for name in reduced if columns[name] != data.class_index)
        classifier = classifier.getClassifier()
    parameters = read_parameters(classifier)
    return Model(data.take([]), selected, parameters, provenance, trained.selection, serialized)


def pipeline_of(classifier: JavaObject) -> Pipeline:
    if class_name(classifier) != ATTRIBUTE_SELECTED:
        return Pipeline(schemes.scheme_of(classifier))
    parts = (classifier.getClassifier(), classifier.getEvaluator(), classifier.getSearch())
    base, evaluator, search = map(schemes.scheme_of, parts)
    return Pipeline(base, Selector(evaluator, search))


def _selects_columns(classifier: JavaObject) -> bool:
    if class_name(classifier) != ATTRIBUTE_SELECTED:
        return False
    finished = field(classifier, "m_AttributeSelection")
    return finished is not None and not selection.transforms(finished)
