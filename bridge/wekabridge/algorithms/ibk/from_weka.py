import numpy as np

from wekabridge.algorithms.ibk.parameters import IBkParameters
from wekabridge.algorithms.ibk.spec import IBkSpec
from wekabridge.errors import UnsupportedError
from wekabridge.java.instances import to_dataset
from wekabridge.java.objects import JavaObject, class_name, field, floats
from wekabridge.specs import Scheme


def read(classifier: JavaObject) -> IBkParameters | None:
    try:
        spec = IBkSpec.from_scheme(Scheme(class_name(classifier), tuple(classifier.getOptions())))
    except UnsupportedError:
        return None
    # Under -X, WEKA chooses its number of neighbours when it first prints or predicts.
    classifier.toString()
    train = to_dataset(field(classifier, "m_Train"))
    columns, cells = list(train.predictors), train.dense()
    # A model that has predicted has wider ranges than its rows.
    distance = classifier.getNearestNeighbourSearchAlgorithm().getDistanceFunction()
    is_numeric = [train.attributes[column].kind == "numeric" for column in columns]
    lows, highs, _ = np.where(is_numeric, floats(distance.getRanges())[columns].T, 0.0)
    parameters = IBkParameters(
        int(classifier.getKNN()),
        spec.weighting,
        spec.distance,
        spec.normalize,
        spec.window,
        lows.copy(),
        highs.copy(),
        np.ascontiguousarray(cells[:, columns]),
        cells[:, train.class_index].copy(),
        train.weights.copy(),
    )
    return parameters if parameters.ranges_hold_rows else None
