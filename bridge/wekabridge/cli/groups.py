"""Options that several commands take together, declared once as a dataclass."""

from collections.abc import Callable
from dataclasses import is_dataclass
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Any


def expand_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Show typer each dataclass parameter as its fields, and rebuild it for the call."""
    own = signature(command).parameters
    groups = {
        name: signature(parameter.annotation).parameters
        for name, parameter in own.items()
        if isinstance(parameter.annotation, type) and is_dataclass(parameter.annotation)
    }

    @wraps(command)
    def expanded(**arguments: Any) -> None:
        built = {
            name: own[name].annotation(**{field: arguments.pop(field) for field in fields})
            for name, fields in groups.items()
        }
        command(**arguments, **built)

    flat = [
        parameter.replace(kind=Parameter.KEYWORD_ONLY)
        for name in own
        for parameter in groups.get(name, {name: own[name]}).values()
    ]
    vars(expanded)["__signature__"] = Signature(flat)
    expanded.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return expanded
