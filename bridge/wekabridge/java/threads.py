"""The worker's threads, and making one of the JVM's global hooks act differently in each."""

import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import jpype

from wekabridge.java.objects import JavaObject, implement, java, method_handle

#: Every task runs on these. They are reused, since Java keeps a record of each thread it meets.
threads = ThreadPoolExecutor(max_workers=sys.maxsize)


class PerThread:
    """``proxy`` implements an interface's one-argument ``method`` by the thread's own delegate.

    Threads that Java starts meanwhile inherit the delegate, and the rest have ``default``.
    The hooks are called millions of times, so the dispatch is put together from method handles,
    and no call comes back through Python.
    """

    def __init__(self, interface: str, method: str, default: JavaObject) -> None:
        self._delegates = java("java.lang.InheritableThreadLocal")()
        handles = java("java.lang.invoke.MethodHandles")
        target = method_handle(interface, method)
        or_else = method_handle("java.util.Objects", "requireNonNullElse")
        current = handles.filterReturnValue(
            method_handle("java.lang.ThreadLocal", "get").bindTo(self._delegates),
            handles.insertArguments(or_else, 1, [default]),
        )
        current = current.asType(current.type().changeReturnType(java(interface)))
        invoke = handles.collectArguments(target, 0, current).asSpreader(jpype.JObject[:], 1)
        invoke = handles.dropArguments(invoke, 0, jpype.JObject, java("java.lang.reflect.Method"))
        handler = implement("java.lang.reflect.InvocationHandler", invoke)
        self.proxy = java("java.lang.reflect.Proxy").newProxyInstance(
            None, [java(interface)], handler
        )

    @contextmanager
    def using(self, delegate: JavaObject) -> Iterator[None]:
        self._delegates.set(delegate)
        try:
            yield
        finally:
            self._delegates.remove()
