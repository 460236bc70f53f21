import jpype
import numpy as np

from wekabridge.algorithms.bagging.from_weka import shared_fields
from wekabridge.algorithms.random_forest.parameters import (
    Importance,
    RandomForestParameters,
    ranking_of,
)
from wekabridge.algorithms.random_tree.tree import shown_places
from wekabridge.java.objects import JavaObject, field, floats, java


def read(classifier: JavaObject) -> RandomForestParameters | None:
    shared = shared_fields(classifier)
    importance = _importance(classifier) if classifier.getComputeAttributeImportance() else None
    return shared and RandomForestParameters(*shared, importance)


def _importance(classifier: JavaObject) -> Importance:
    header = field(classifier, "m_data")
    node_counts, class_index = jpype.JDouble[header.numAttributes()], int(header.classIndex())
    scores = classifier.computeAverageImpurityDecreasePerAttribute(node_counts)
    return Importance(
        np.delete(floats(scores), class_index),
        np.delete(floats(node_counts), class_index),
        ranking_of(np.array(java("weka.core.Utils").sort(scores)), class_index),
        shown_places(classifier.getNumDecimalPlaces()),
    )
