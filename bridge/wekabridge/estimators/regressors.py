"""WEKA's schemes for a numeric class."""

from contextlib import suppress
from typing import cast

from wekabridge.algorithms.catalogue import find
from wekabridge.errors import UnsupportedError
from wekabridge.estimators.base import EngineRegressor
from wekabridge.estimators.schemes import ByOptionString, ByParameters
from wekabridge.specs import Scheme


class NativeRegressor(ByParameters, EngineRegressor):
    """The base of the regressors in ``algorithms``."""


class WekaRegressor(ByOptionString, EngineRegressor):
    """Any of WEKA's schemes for a numeric class, run by WEKA.

    Parameters
    ----------
    spec
        The class and its options, such as "M5P -M 10".
    math
        Whose ``exp`` and ``log`` to use: "platform" (the default), "x86" or "portable".
    jars
        The jars of plug-in schemes.
    """


def regressor_for(scheme: Scheme) -> EngineRegressor:
    """Return the regressor of a scheme's own, or else one that runs it on WEKA."""
    algorithm = find(scheme)
    with suppress(AttributeError, ModuleNotFoundError, UnsupportedError):
        if algorithm and algorithm.name == scheme.short_name:
            suffix = "Regressor" if "nominal" in algorithm.spec.class_kinds else ""
            kind = algorithm.load("estimator", algorithm.name + suffix)
            return cast(EngineRegressor, kind.from_options(str(scheme)))
    return WekaRegressor(str(scheme))
