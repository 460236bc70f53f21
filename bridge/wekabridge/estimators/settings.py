"""Estimators' parameters to and from typed settings."""

from collections.abc import Mapping
from dataclasses import fields
from numbers import Integral, Real
from typing import Any, TypeVar

import numpy as np

from wekabridge.errors import SpecError
from wekabridge.specs import Scheme, Spec, split_options

AnySpec = TypeVar("AnySpec", bound=Spec)

_ACCEPTED: dict[type, tuple[Any, str]] = {
    bool: (bool | np.bool_, "True or False"),
    int: (Integral, "an integer"),
    float: (Real, "a number"),
    str: (str, "text"),
}


def plain(name: str, value: Any, kind: type) -> Any:
    """Return a parameter as a plain Python value of that type, or refuse it."""
    accepted, description = _ACCEPTED[kind]
    if not isinstance(value, accepted):
        raise SpecError(f"{name} must be {description}, got {value!r}.")
    return kind(value)


def spec_from(kind: type[AnySpec], parameters: Mapping[str, Any]) -> AnySpec:
    """Return the settings, taking those that share a name with a parameter from it."""
    return kind(
        **{
            each.name: _setting(each.name, parameters[each.name], type(each.default))
            for each in fields(kind)
            if each.name in parameters
        }
    )


def _setting(name: str, value: Any, kind: type) -> Any:
    if kind is Scheme:
        return Scheme.of(value.to_options() if hasattr(value, "to_options") else value)
    return plain(name, value, kind)


def parameters_from(estimator_type: Any, spec: Spec) -> dict[str, Any]:
    """Return the settings that an estimator has parameters for. It lacks only idle ones."""
    names = {each.name for each in fields(estimator_type)}
    return {
        name: str(value) if isinstance(value, Scheme) else value
        for name, value in vars(spec).items()
        if name in names
    }


def parse_spec(kind: type[AnySpec], text: str) -> AnySpec:
    """Read an option string, with or without the class's name before it."""
    words = split_options(text)
    if not words or words[0].startswith("-"):
        return kind.from_scheme(Scheme(kind.class_name, words))
    scheme = Scheme.parse(text)
    if not kind.describes(scheme):
        raise SpecError(f"Expected the options of {kind.short_name()}, got {scheme.name}.")
    return kind.from_scheme(scheme)
