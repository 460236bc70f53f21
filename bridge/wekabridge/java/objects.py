"""Small tools for working with Java objects."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeAlias

import jpype
import numpy as np

from wekabridge.numerics import Floats
from wekabridge_arff import InputError

JavaObject: TypeAlias = Any

_LONGEST_MESSAGE = 400


@cache
def java(class_name: str) -> JavaObject:
    return jpype.JClass(class_name)


def is_a(value: JavaObject, class_name: str) -> bool:
    return isinstance(value, java(class_name))


def class_name(value: JavaObject) -> str:
    return str(value.getClass().getName())


def short_name(value: JavaObject) -> str:
    return class_name(value).rpartition(".")[2]


def floats(array: JavaObject) -> Floats:
    """Copy a Java array of one or two dimensions."""
    return np.array(array, dtype=np.float64)


def deep_copy(value: JavaObject) -> JavaObject:
    return java("weka.core.SerializedObject")(value).getObject()


@cache
def method_handle(owner: str, name: str) -> JavaObject:
    """Return a handle on a public method, whose name must not be overloaded."""
    method = next(each for each in java(owner).class_.getMethods() if each.getName() == name)
    return java("java.lang.invoke.MethodHandles").publicLookup().unreflect(method)


def implement(interface: str, handle: JavaObject) -> JavaObject:
    """Return a one-method interface's implementation, which Java calls without Python."""
    proxies = java("java.lang.invoke.MethodHandleProxies")
    return proxies.asInterfaceInstance(java(interface), handle)


def field(owner: JavaObject, name: str) -> JavaObject:
    """Read a field that WEKA has no getter for."""
    return _declared_field(owner.getClass(), name).get(owner)


def set_flag(owner: JavaObject, name: str, value: bool) -> None:
    """Set a boolean field that WEKA has no setter for."""
    _declared_field(owner.getClass(), name).setBoolean(owner, value)


def set_field(owner: JavaObject, name: str, value: JavaObject) -> None:
    """Set a field of object type that WEKA has no setter for."""
    _declared_field(owner.getClass(), name).set(owner, value)


@cache
def _declared_field(owner_class: JavaObject, name: str) -> JavaObject:
    declaring = owner_class
    while declaring is not None:
        for candidate in declaring.getDeclaredFields():
            if candidate.getName() == name:
                candidate.setAccessible(True)
                return candidate
        declaring = declaring.getSuperclass()
    raise AttributeError(f"{owner_class.getName()} has no field {name}")


def message_of(error: JavaObject) -> str:
    """Return the gist of a Java exception, on one line."""
    while error.getCause() is not None and error.getMessage() in (None, str(error.getCause())):
        error = error.getCause()
    message = " ".join((error.getMessage() or "").split())[:_LONGEST_MESSAGE]
    if message and not is_a(error, "java.lang.RuntimeException"):
        return message
    return f"{message} ({short_name(error)})".strip()


@contextmanager
def reported_as(error_type: type[InputError], context: str) -> Iterator[None]:
    """Turn WEKA's exceptions into a short message."""
    try:
        yield
    except jpype.JException as error:
        message = message_of(error)
        # WEKA starts with the name of the class that objects, which the context may have given.
        if named := re.match(r"(?:\w+\.)*(\w+): (.*)", message):
            message = named[2] if named[1] in context.split() else f"{named[1]}: {named[2]}"
        raise error_type(f"{context}: {message}") from None
