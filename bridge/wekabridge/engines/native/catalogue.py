"""The native classifiers, by their settings and by what they learn."""

from typing import Any

from wekabridge.arrays import Floats
from wekabridge.engines.native.learner import Learner
from wekabridge.engines.native.naive_bayes import NaiveBayes
from wekabridge.engines.native.naive_bayes_search import SearchNaiveBayes
from wekabridge.engines.native.perceptron import Perceptron
from wekabridge.engines.native.table import Table, Task
from wekabridge.engines.native.weighted import WeightedNaiveBayes
from wekabridge.engines.native.zero_r import ZeroR
from wekabridge.parameters import (
    NaiveBayesParameters,
    Parameters,
    PerceptronParameters,
    ZeroRParameters,
)
from wekabridge.specs import ClassifierSpec, NaiveBayesSpec, PerceptronSpec, WeightedSpec, ZeroRSpec

LEARNERS: dict[type[ClassifierSpec], type[Learner[Any]]] = {
    NaiveBayesSpec: NaiveBayes,
    PerceptronSpec: Perceptron,
    WeightedSpec: WeightedNaiveBayes,
    ZeroRSpec: ZeroR,
}
SEARCH_LEARNERS: dict[type[ClassifierSpec], type[Learner[Any]]] = LEARNERS | {
    NaiveBayesSpec: SearchNaiveBayes
}
_BY_PARAMETERS: dict[type[Parameters], type[Learner[Any]]] = {
    NaiveBayesParameters: NaiveBayes,
    PerceptronParameters: Perceptron,
    ZeroRParameters: ZeroR,
}


def predict(parameters: Parameters, table: Table, task: Task) -> Floats:
    return _BY_PARAMETERS[type(parameters)].predict(parameters, table, task)
