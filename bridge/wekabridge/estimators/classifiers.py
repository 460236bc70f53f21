"""WEKA's classifiers."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, Self

import numpy as np

from wekabridge.estimators.base import EngineClassifier
from wekabridge.estimators.settings import parse_spec, plain, spec_from
from wekabridge.specs import EngineName, Math, NaiveBayesSpec, PerceptronSpec, Scheme
from wekabridge_arff.files import FilePath


class NaiveBayes(EngineClassifier):
    """WEKA's NaiveBayes.

    Parameters
    ----------
    kernel
        Model numeric attributes by kernel densities, in place of normal distributions (``-K``).
    discretize
        Cut numeric attributes into bins by the class (``-D``).
    engine
        "native", or "weka" for WEKA itself.
    math
        Whose ``exp`` and ``log`` to use: "platform" (the default), "x86" or "portable".
    n_jobs
        The most cores to use; all by default. Results do not depend on it.
    """

    def __init__(
        self,
        *,
        kernel: bool = False,
        discretize: bool = False,
        engine: EngineName = "native",
        math: Math | None = None,
        n_jobs: int | None = None,
    ) -> None:
        self.kernel = kernel
        self.discretize = discretize
        self.engine = engine
        self.math = math
        self.n_jobs = n_jobs

    @classmethod
    def from_options(cls, options: str, **parameters: Any) -> Self:
        """Make the estimator from WEKA's option string, such as "NaiveBayes -K"."""
        return cls(**asdict(parse_spec(NaiveBayesSpec, options)) | parameters)

    def _scheme(self) -> Scheme:
        return spec_from(NaiveBayesSpec, vars(self)).to_scheme()


class MultilayerPerceptron(EngineClassifier):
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
    engine
        "native", or "weka" for WEKA itself.
    math
        Whose ``exp`` and ``log`` to use: "platform" (the default), "x86" or "portable".
    n_jobs
        The most cores to use; all by default. Results do not depend on it.
    """

    def __init__(
        self,
        hidden_layers: str | int | Sequence[int | str] = "a",
        *,
        learning_rate: float = 0.3,
        momentum: float = 0.2,
        epochs: int = 500,
        validation_percent: int = 0,
        validation_threshold: int = 20,
        seed: int = 0,
        nominal_to_binary: bool = True,
        normalize: bool = True,
        reset: bool = True,
        decay: bool = False,
        engine: EngineName = "native",
        math: Math | None = None,
        n_jobs: int | None = None,
    ) -> None:
        self.hidden_layers = hidden_layers
        self.learning_rate = learning_rate
        self.momentum = momentum
        self.epochs = epochs
        self.validation_percent = validation_percent
        self.validation_threshold = validation_threshold
        self.seed = seed
        self.nominal_to_binary = nominal_to_binary
        self.normalize = normalize
        self.reset = reset
        self.decay = decay
        self.engine = engine
        self.math = math
        self.n_jobs = n_jobs

    @classmethod
    def from_options(cls, options: str, **parameters: Any) -> Self:
        """Make the estimator from WEKA's option string, such as "MultilayerPerceptron -N 200"."""
        return cls(**asdict(parse_spec(PerceptronSpec, options)) | parameters)

    def _scheme(self) -> Scheme:
        layers = ",".join(map(str, np.ravel(self.hidden_layers))) or "0"
        return spec_from(PerceptronSpec, vars(self) | {"hidden_layers": layers}).to_scheme()


class WekaClassifier(EngineClassifier):
    """Any of WEKA's classifiers, run by WEKA.

    Parameters
    ----------
    spec
        The class and its options, such as "J48 -C 0.1".
    math
        Whose ``exp`` and ``log`` to use: "platform" (the default), "x86" or "portable".
    jars
        The jars of plug-in schemes.
    """

    engine = "weka"
    n_jobs = None

    def __init__(
        self, spec: str, *, math: Math | None = None, jars: Sequence[FilePath] = ()
    ) -> None:
        self.spec = spec
        self.math = math
        self.jars = jars

    @classmethod
    def from_options(cls, options: str, **parameters: Any) -> Self:
        return cls(options, **parameters)

    def _scheme(self) -> Scheme:
        return Scheme.parse(plain("spec", self.spec, str))
