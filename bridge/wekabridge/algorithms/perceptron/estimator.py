from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from wekabridge.algorithms.perceptron.spec import MultilayerPerceptronSpec
from wekabridge.estimators.classifiers import NativeClassifier
from wekabridge.estimators.regressors import NativeRegressor
from wekabridge.estimators.schemes import ByParameters
from wekabridge.estimators.settings import spec_from
from wekabridge.specs import Scheme


@dataclass(eq=False, repr=False, kw_only=True)
class _Perceptron(ByParameters):
    spec_type = MultilayerPerceptronSpec
    why_weights_are_not_repeats = "a weight scales one update, and the row count decides the start"

    hidden_layers: str | int | Sequence[int | str] = field(default="a", kw_only=False)
    learning_rate: float = 0.3
    momentum: float = 0.2
    epochs: int = 500
    validation_percent: int = 0
    validation_threshold: int = 20
    seed: int = 0
    nominal_to_binary: bool = True
    normalize: bool = True
    reset: bool = True
    decay: bool = False

    def _scheme(self) -> Scheme:
        layers = ",".join(map(str, np.ravel(self.hidden_layers))) or "0"
        return spec_from(self.spec_type, vars(self) | {"hidden_layers": layers}).to_scheme()


@dataclass(eq=False, repr=False, kw_only=True)
class MultilayerPerceptron(_Perceptron, NativeClassifier):
    """WEKA's MultilayerPerceptron.

    Parameters
    ----------
    hidden_layers
        Each hidden layer's size, as in 5, (8, 4) or "a,4" (``-H``). "a" is the mean of the
        numbers of inputs and classes, "i" the inputs, "o" the classes and "t" their sum.
        0 means no hidden layer.
    learning_rate
        The size of each update (``-L``).
    momentum
        The share of the last update that is added to the next (``-M``).
    epochs
        The passes over the training rows (``-N``).
    validation_percent
        The share of rows held out to decide when to stop early (``-V``).
    validation_threshold
        How many epochs in a row the held-out error may fail to improve (``-E``).
    seed
        Draws the first weights and the order of the rows (``-S``).
    nominal_to_binary
        Give each label of a nominal attribute its own input (off with ``-B``).
    normalize
        Scale the inputs to between -1 and 1 (off with ``-I``).
    reset
        Start again at half the learning rate if training diverges (off with ``-R``).
    decay
        Divide the learning rate by the epoch's number (``-D``).
    engine, math, n_jobs
        As in :class:`ZeroR`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> X, y = [[1], [2], [8], [9]], ["low", "low", "high", "high"]
    >>> wb.MultilayerPerceptron(hidden_layers=2).fit(X, y).predict([[1.5], [8.5]]).tolist()
    ['low', 'high']
    """


@dataclass(eq=False, repr=False, kw_only=True)
class MultilayerPerceptronRegressor(_Perceptron, NativeRegressor):
    """WEKA's MultilayerPerceptron for a numeric class, with one linear output.

    Parameters
    ----------
    hidden_layers, learning_rate, momentum, epochs, validation_percent, validation_threshold
        As in :class:`MultilayerPerceptron`, where the number of classes is 1.
    seed, nominal_to_binary, normalize, reset, decay
        As in :class:`MultilayerPerceptron`.
    normalize_class
        Stretch outputs between -1 and 1 to the range of the class (off with ``-C``).
    engine, math, n_jobs
        As in :class:`ZeroR`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> X, y = [[0], [1], [2], [3], [4]], [10, 12, 14, 16, 18]
    >>> wb.MultilayerPerceptronRegressor(0).fit(X, y).predict([[5]]).round(3).tolist()
    [20.0]
    """

    normalize_class: bool = True
