"""Whole tables of rows and texts to and from Java, with no call from Python for each.

The project has no Java code of its own, so each loop is a Java stream over method handles.
"""

import uuid
from collections.abc import Sequence
from functools import cache
from typing import Any

import jpype
import numpy as np

from wekabridge.java.objects import JavaObject, floats, implement, java, method_handle
from wekabridge.numerics import Floats
from wekabridge_arff import DataError, Dataset

_SPARSE = "weka.core.SparseInstance"
#: Stands between texts that cross as one. No text can foresee it.
_BETWEEN = f"<{uuid.uuid4().hex}>"


def dense_rows(data: Dataset) -> JavaObject:
    make = _constructor("weka.core.DenseInstance", jpype.JDouble, jpype.JDouble[:])
    return _listed(len(data), _by_row(make, _element(data.weights), _element(data.values)))


def sparse_rows(data: Dataset) -> JavaObject:
    matrix = data.values.tocsr().astype(np.float64)
    matrix.sum_duplicates()
    starts = matrix.indptr.astype(np.int32)
    bounds = _element(starts[:-1]), _element(starts[1:])

    def part_of(cells: Any, kind: JavaObject) -> JavaObject:
        cut = _method("java.util.Arrays", "copyOfRange", kind, jpype.JInt, jpype.JInt)
        return _by_row(cut.bindTo(kind(cells)), *bounds)

    doubles, ints = jpype.JDouble[:], jpype.JInt[:]
    make = _constructor(_SPARSE, jpype.JDouble, doubles, ints, jpype.JInt)
    make = _handles().insertArguments(make, 3, [jpype.JInt(matrix.shape[1])])
    parts = part_of(matrix.data, doubles), part_of(matrix.indices.astype(np.int32), ints)
    return _listed(len(data), _by_row(make, _element(data.weights), *parts))


def weights_of(instances: JavaObject) -> Floats:
    weight = _function("ToDoubleFunction", method_handle("weka.core.Instance", "weight"))
    return floats(instances.stream().mapToDouble(weight).toArray())


def any_sparse(instances: JavaObject) -> bool:
    is_sparse = method_handle("java.lang.Class", "isInstance").bindTo(java(_SPARSE).class_)
    return bool(instances.stream().anyMatch(_function("Predicate", is_sparse)))


def sparse_values(instances: JavaObject) -> Any:
    from scipy.sparse import csr_array

    rows = java("java.util.Arrays").asList(instances.stream().map(_as_sparse()).toArray())

    def joined(field_name: str, kind: JavaObject) -> JavaObject:
        declaring = java(_SPARSE if field_name == "m_Indices" else "weka.core.AbstractInstance")
        member = declaring.class_.getDeclaredField(field_name)
        member.setAccessible(True)
        cells = _handles().publicLookup().unreflectGetter(member)
        stream = _method("java.util.Arrays", "stream", kind)
        return _function("Function", _handles().filterReturnValue(cells, stream))

    values = rows.stream().flatMapToDouble(joined("m_AttValues", jpype.JDouble[:])).toArray()
    columns = rows.stream().flatMapToInt(joined("m_Indices", jpype.JInt[:])).toArray()
    count = _function("ToIntFunction", method_handle("weka.core.Instance", "numValues"))
    starts = np.cumsum(np.append(0, np.array(rows.stream().mapToInt(count).toArray())))
    shape = instances.numInstances(), instances.numAttributes()
    return csr_array((floats(values), np.array(columns, dtype=np.int32), starts), shape=shape)


def java_texts(texts: Sequence[str]) -> JavaObject:
    if not texts:
        return java("java.util.ArrayList")()
    return java("java.util.Arrays").asList(_separator().split(_BETWEEN.join(texts), -1))


def add_texts(attribute: JavaObject, texts: Sequence[str]) -> None:
    add = _method("weka.core.Attribute", "addStringValue", jpype.JString).bindTo(attribute)
    java_texts(texts).forEach(_function("Consumer", add))


def texts_of(attribute: JavaObject) -> tuple[str, ...]:
    """Return the values of a nominal or string attribute. Other kinds have none."""
    if not attribute.numValues():
        return ()
    texts = java("java.util.Collections").list(attribute.enumerateValues())
    if texts.contains(None):  # WEKA keeps long texts serialised, and gives null for a bad one.
        raise DataError(f"A value of {attribute.name()!r} cannot be read")
    return tuple(java("java.lang.String").join(_BETWEEN, texts).split(_BETWEEN))


@cache
def _as_sparse() -> JavaObject:
    """Return a function that leaves a SparseInstance alone, and makes one of any other row."""
    handles, row = _handles(), java("weka.core.Instance").class_
    make = handles.insertArguments(_constructor(_SPARSE, jpype.JDouble, jpype.JDouble[:]), 0, [1.0])
    copy = handles.filterReturnValue(method_handle("weka.core.Instance", "toDoubleArray"), make)
    # A subclass, such as BinarySparseInstance, may keep its values otherwise.
    is_plain = handles.filterReturnValue(
        method_handle("java.lang.Object", "getClass"),
        handles.insertArguments(
            method_handle("java.lang.Class", "isAssignableFrom"), 1, [java(_SPARSE).class_]
        ),
    )
    same = handles.identity(row)
    is_plain = is_plain.asType(same.type().changeReturnType(jpype.JBoolean))
    return _function("Function", handles.guardWithTest(is_plain, same, copy.asType(same.type())))


@cache
def _separator() -> JavaObject:
    return java("java.util.regex.Pattern").compile(_BETWEEN)


def _listed(count: int, make_row: JavaObject) -> JavaObject:
    numbers = java("java.util.stream.IntStream").range(0, count)
    rows = numbers.mapToObj(_function("IntFunction", make_row)).toArray()
    return java("java.util.Arrays").asList(rows)


def _by_row(target: JavaObject, *arguments: JavaObject) -> JavaObject:
    """Return ``row -> target(a(row), b(row), ...)``, given ``a``, ``b``, ... as handles."""
    filled = _handles().filterArguments(target, 0, arguments)
    one_row = filled.type().dropParameterTypes(1, len(arguments))
    return _handles().permuteArguments(filled, one_row, [0] * len(arguments))


def _element(values: Any) -> JavaObject:
    """Return ``row -> values[row]``."""
    array = jpype.JArray.of(np.ascontiguousarray(values))
    return _handles().arrayElementGetter(array.getClass()).bindTo(array)


@cache
def _constructor(owner: str, *kinds: JavaObject) -> JavaObject:
    return _handles().publicLookup().unreflectConstructor(java(owner).class_.getConstructor(*kinds))


@cache
def _method(owner: str, name: str, *kinds: JavaObject) -> JavaObject:
    return _handles().publicLookup().unreflect(java(owner).class_.getMethod(name, *kinds))


def _function(interface: str, handle: JavaObject) -> JavaObject:
    return implement(f"java.util.function.{interface}", handle)


def _handles() -> JavaObject:
    return java("java.lang.invoke.MethodHandles")
