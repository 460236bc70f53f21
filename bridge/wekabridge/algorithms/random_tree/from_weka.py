"""Reading WEKA's trees a field at a time. A forest has too many nodes to visit from Python."""

from functools import cache

import jpype
import numpy as np

from wekabridge.algorithms.random_tree.parameters import RandomTreeParameters
from wekabridge.algorithms.random_tree.tree import Tree, shown_places
from wekabridge.algorithms.zero_r.from_weka import read as read_zero_r
from wekabridge.java.objects import JavaObject, field, floats, implement, java, method_handle
from wekabridge.numerics import Flags, Floats


def read(classifier: JavaObject) -> RandomTreeParameters:
    allow_unclassified, sums = bool(classifier.getAllowUnclassifiedInstances()), np.zeros((0, 2))
    if (fallback := field(classifier, "m_zeroR")) is not None:
        tree = Tree.of_one_leaf(read_zero_r(fallback).priors)
    else:
        nodes, header = WekaNodes(field(classifier, "m_Tree")), field(classifier, "m_Info")
        tree = nodes.tree(header, "m_ClassDistribution", not allow_unclassified)
        if not header.classAttribute().isNominal():
            sums = nodes.rows("m_Distribution", 2)[0][tree.attributes < 0]
    printing = max(int(classifier.getMaxDepth()), 0), shown_places(classifier.getNumDecimalPlaces())
    return RandomTreeParameters(
        tree, sums[:, 1].copy(), sums[:, 0].copy(), allow_unclassified, *printing
    )


class WekaNodes:
    """The nodes of a RandomTree or a REPTree, level by level."""

    def __init__(self, root: JavaObject) -> None:
        self._kind, self._nodes = str(root.getClass().getName()), java("java.util.ArrayList")()
        level = java("java.util.Collections").singletonList(root)
        while self._nodes.addAll(level):
            children = self._splits(level).flatMap(_children(self._kind))
            level = java("java.util.Arrays").asList(children.toArray())

    def numbers(self, name: str) -> Floats:
        return floats(self._nodes.stream().mapToDouble(_number(self._kind, name)).toArray())

    def rows(self, name: str, width: int) -> tuple[Floats, Flags]:
        """Return each node's array, or zeros if it has none, and which nodes have one."""
        present = (
            floats(self._nodes.stream().mapToDouble(_presence(self._kind, name)).toArray()) > 0
        )
        rows = np.zeros((len(present), width))
        rows[present] = self._joined(self._nodes.stream(), name).reshape(-1, width)
        return rows, present

    def tree(self, header: JavaObject, answer_field: str, parents_answer: bool) -> Tree:
        columns = self.numbers("m_Attribute").astype(np.int32)
        attributes = (columns - (columns > header.classIndex())).astype(np.int32)
        predictors = java("java.util.Collections").list(header.enumerateAttributes()).stream()
        label_counts = np.array(predictors.mapToInt(_label_count()).toArray())
        # The last entry serves the leaves, whose attribute is -1.
        branches = np.append(np.where(label_counts > 0, label_counts, 2), 0)[attributes]
        is_numeric = np.append(label_counts == 0, False)[attributes]
        answers, has_answer = self.rows(answer_field, header.numClasses())
        is_needed = attributes < 0
        parents = np.repeat(np.arange(len(attributes)), branches)
        is_needed[parents[(is_needed & ~has_answer)[1:]]] = parents_answer
        is_stored = answers != 0
        is_stored[:, -1] |= ~is_stored.any(axis=1)
        is_stored &= (is_needed & has_answer)[:, None]
        return Tree(
            attributes,
            np.where(is_numeric, self.numbers("m_SplitPoint"), 0.0),
            np.append(1.0, self._joined(self._splits(self._nodes), "m_Prop")),
            np.append(1, branches).cumsum().astype(np.int32),
            np.append(0, is_stored.sum(axis=1)).cumsum().astype(np.int32),
            is_stored.nonzero()[1].astype(np.int32),
            answers[is_stored],
            label_counts > 0,
        )

    def _splits(self, nodes: JavaObject) -> JavaObject:
        return nodes.stream().filter(_is_split(self._kind))

    def _joined(self, nodes: JavaObject, name: str) -> Floats:
        arrays = nodes.map(_array(self._kind, name)).filter(_is_present())
        return floats(arrays.flatMapToDouble(_doubles()).toArray())


# Java functions, put together from method handles so that Java runs the loops.
_FUNCTION, _PREDICATE = "java.util.function.Function", "java.util.function.Predicate"
_TO_DOUBLE = "java.util.function.ToDoubleFunction"


def _handles() -> JavaObject:
    return java("java.lang.invoke.MethodHandles")


def _getter(kind: str, name: str) -> JavaObject:
    declared = java(kind).class_.getDeclaredField(name)
    declared.setAccessible(True)
    return _handles().publicLookup().unreflectGetter(declared)


def _static(owner: str, name: str, *parameters: JavaObject) -> JavaObject:
    return _handles().publicLookup().unreflect(java(owner).class_.getMethod(name, *parameters))


def _then(first: JavaObject, second: JavaObject) -> JavaObject:
    fitted = second.asType(second.type().changeParameterType(0, first.type().returnType()))
    return _handles().filterReturnValue(first, fitted)


def _cast(handle: JavaObject, result: JavaObject) -> JavaObject:
    """Convert the result as the JVM does: a boolean is a number's lowest bit, and the reverse."""
    return _handles().explicitCastArguments(handle, handle.type().changeReturnType(result))


@cache
def _is_split(kind: str) -> JavaObject:
    # A backfitted leaf may still have children. Only a leaf's attribute, -1, has 32 bits set.
    bits = _then(_getter(kind, "m_Attribute"), method_handle("java.lang.Integer", "bitCount"))
    order = _handles().insertArguments(
        method_handle("java.lang.Integer", "compare"), 1, [jpype.JInt(32)]
    )
    return implement(_PREDICATE, _cast(_then(bits, order), jpype.JBoolean))


@cache
def _children(kind: str) -> JavaObject:
    stream = _static("java.util.Arrays", "stream", jpype.JObject[:])
    return implement(_FUNCTION, _then(_getter(kind, "m_Successors"), stream))


@cache
def _number(kind: str, name: str) -> JavaObject:
    return implement(_TO_DOUBLE, _getter(kind, name))


@cache
def _array(kind: str, name: str) -> JavaObject:
    return implement(_FUNCTION, _getter(kind, name))


@cache
def _presence(kind: str, name: str) -> JavaObject:
    is_present = _then(_getter(kind, name), method_handle("java.util.Objects", "nonNull"))
    return implement(_TO_DOUBLE, _cast(is_present, jpype.JDouble))


@cache
def _is_present() -> JavaObject:
    return implement(_PREDICATE, method_handle("java.util.Objects", "nonNull"))


@cache
def _doubles() -> JavaObject:
    return implement(_FUNCTION, _static("java.util.Arrays", "stream", jpype.JDouble[:]))


@cache
def _label_count() -> JavaObject:
    count = method_handle("weka.core.Attribute", "numValues")
    return implement("java.util.function.ToIntFunction", count)
