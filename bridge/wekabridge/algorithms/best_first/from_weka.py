import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import jpype

from wekabridge.java.objects import JavaObject, field, java, set_flag
from wekabridge.java.search_watch import SearchWatch, Subset, polling
from wekabridge.java.threads import PerThread
from wekabridge.results import Progress

#: CFS scores a subset faster than WEKA prints one, so only a detailed run traces beyond this many.
MOST_QUICK_STEPS = 10_000
_VISIT = re.compile(rb"Group: ([\d ]*)\r?\nMerit: (\S+)\r?\n")
_redirecting = threading.Lock()


class Watch(SearchWatch):
    """Reads what BestFirst prints under -Z: every subset but the start, with its merit."""

    @contextmanager
    def watching(self) -> Iterator[None]:
        self._printed = java("java.io.ByteArrayOutputStream")()
        self._unread = b""
        self._visited: dict[Subset, float] = {}
        set_flag(self.search, "m_debug", True)
        with _printing_to(self._printed), polling(self._read):
            yield
        set_flag(self.search, "m_debug", False)
        self._read()

    def trace(self, selection: JavaObject) -> dict[Subset, float]:
        if self._is_too_long:
            return {}
        start = self._start()
        merit = self._visited[start] if start in self._visited else self._merit(start)
        return {start: merit} | self._visited

    @property
    def _is_too_long(self) -> bool:
        return self._is_quick and not self._detailed and len(self._visited) > MOST_QUICK_STEPS

    def _is_backward(self) -> bool:
        return bool(field(self.search, "m_searchDirection") == 0)

    def _read(self) -> None:
        if self._is_too_long:
            return
        with jpype.synchronized(self._printed):
            text = self._unread + bytes(self._printed.toByteArray())
            self._printed.reset()
        known, end = len(self._visited), 0
        for visit in _VISIT.finditer(text):
            subset = tuple([int(number) - 1 for number in visit[1].split()])
            self._visited.setdefault(subset, float(visit[2]))
            end = visit.end()
        self._unread = text[end:]
        if len(self._visited) > known:
            count = len(self._visited) + (self._start() not in self._visited)
            self._progress(Progress("subsets", count))
        if self._is_too_long:
            set_flag(self.search, "m_debug", False)


@contextmanager
def _printing_to(stream: JavaObject) -> Iterator[None]:
    """Collect what this thread prints to Java's standard output."""
    with _redirecting:
        output = _standard_output()
    with output.using(java("java.nio.channels.Channels").newChannel(stream)):
        yield


@cache
def _standard_output() -> PerThread:
    channels = java("java.nio.channels.Channels")
    nowhere = channels.newChannel(java("java.io.OutputStream").nullOutputStream())
    output = PerThread("java.nio.channels.WritableByteChannel", "write", nowhere)
    stream = java("java.io.PrintStream")(channels.newOutputStream(output.proxy))
    java("java.lang.System").setOut(stream)
    return output
