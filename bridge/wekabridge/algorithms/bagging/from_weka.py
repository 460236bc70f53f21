from typing import Any

from wekabridge.algorithms.bagging.out_of_bag import OutOfBag
from wekabridge.algorithms.bagging.parameters import BaggingParameters
from wekabridge.algorithms.catalogue import find, read_parameters
from wekabridge.java.objects import JavaObject, class_name, field, java
from wekabridge.specs import Scheme


def read(classifier: JavaObject) -> BaggingParameters | None:
    shared = shared_fields(classifier)
    return shared and BaggingParameters(*shared)


def shared_fields(classifier: JavaObject) -> tuple[Any, Any, Any, Any] | None:
    """Return the fields that a forest has too, or None if a member cannot be read."""
    template = classifier.getClassifier()
    members = tuple(map(read_parameters, field(classifier, "m_Classifiers")))
    if find(Scheme(class_name(template))) is None or any(member is None for member in members):
        return None
    base = f"{class_name(template)} {java('weka.core.Utils').joinOptions(template.getOptions())}"
    evaluation = classifier.getOutOfBagEvaluationObject()
    out_of_bag = None if evaluation is None else _out_of_bag(classifier, evaluation)
    return members, base, bool(classifier.getPrintClassifiers()), out_of_bag


def _out_of_bag(classifier: JavaObject, evaluation: JavaObject) -> OutOfBag:
    is_nominal = evaluation.getHeader().classAttribute().isNominal()
    figures = (
        classifier.measureOutOfBagError(),
        evaluation.correct(),
        evaluation.incorrect(),
        evaluation.kappa() if is_nominal else evaluation.correlationCoefficient(),
        evaluation.meanAbsoluteError(),
        evaluation.rootMeanSquaredError(),
        evaluation.relativeAbsoluteError(),
        evaluation.rootRelativeSquaredError(),
        evaluation.unclassified(),
        evaluation.numInstances(),
        evaluation.missingClass(),
    )
    return OutOfBag(*map(float, figures))
