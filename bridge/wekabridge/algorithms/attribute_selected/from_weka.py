import numpy as np

from wekabridge.algorithms.attribute_selected.parameters import (
    AttributeSelectedClassifierParameters,
)
from wekabridge.algorithms.catalogue import read_parameters
from wekabridge.java.instances import predictors_of
from wekabridge.java.objects import JavaObject, field
from wekabridge.specs import kept_order


def read(classifier: JavaObject) -> AttributeSelectedClassifierParameters | None:
    selection = field(classifier, "m_AttributeSelection")
    inner = read_parameters(classifier.getClassifier())
    if inner is None or selection is None or transforms(selection):
        return None
    predictors = predictors_of(field(selection, "m_trainInstances"))
    kept = [predictors.index(column) for column in kept_columns(selection)]
    return AttributeSelectedClassifierParameters(np.array(kept, dtype=np.int64), inner)


def kept_columns(selection: JavaObject) -> tuple[int, ...]:
    """Return the attributes that a finished AttributeSelection passes on, in that order."""
    header = field(selection, "m_trainInstances")
    chosen = [int(each) for each in selection.selectedAttributes() if each != header.classIndex()]
    return kept_order(tuple(predictors_of(header)), chosen)


def transforms(selection: JavaObject) -> bool:
    """Whether new attributes were made and chosen from, as by PrincipalComponents."""
    return field(selection, "m_transformer") is not None
