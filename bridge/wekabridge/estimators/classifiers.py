"""WEKA's classifiers."""

from contextlib import suppress
from typing import cast

from wekabridge.algorithms.catalogue import find
from wekabridge.errors import UnsupportedError
from wekabridge.estimators.base import EngineClassifier
from wekabridge.estimators.schemes import ByOptionString, ByParameters
from wekabridge.specs import Scheme


class NativeClassifier(ByParameters, EngineClassifier):
    """The base of the classifiers in ``algorithms``."""


class WekaClassifier(ByOptionString, EngineClassifier):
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


def classifier_for(scheme: Scheme) -> EngineClassifier:
    """Return the estimator of a classifier's own, or else one that runs it on WEKA."""
    algorithm = find(scheme)
    with suppress(ModuleNotFoundError, UnsupportedError):
        if algorithm and algorithm.name == scheme.short_name:
            return cast(
                EngineClassifier,
                algorithm.load("estimator", algorithm.name).from_options(str(scheme)),
            )
    return WekaClassifier(str(scheme))
