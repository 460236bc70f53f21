"""One worker process, as its parent sees it."""

import itertools
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from io import RawIOBase
from queue import Empty, SimpleQueue
from typing import Any, cast

from wekabridge.engines.weka import wire
from wekabridge.engines.weka.installation import HEAP_VARIABLE, Installation
from wekabridge.engines.weka.interrupts import InterruptWatch
from wekabridge.errors import EngineError
from wekabridge.results import Watcher

_INTERRUPT_POLL_SECONDS = 0.1
_JAVA_VARIABLES = ("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS", "CLASSPATH")
#: How a process ends on Ctrl-C, on POSIX and on Windows.
_INTERRUPTED = (-signal.SIGINT, 0xC000013A)


class Worker:
    """A Python process around a JVM, which runs any number of calls side by side.

    It is a plain subprocess, so it never imports the user's script, may be started from a
    daemonic process, and leaves joblib's executor alone.
    """

    def __init__(self, installation: Installation) -> None:
        self._installation = installation
        self._log = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "wekabridge.engines.weka.jvm", str(os.getpid())],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env=_environment(),
        )
        self._requests = cast(RawIOBase, self._process.stdin)
        self._replies = cast(RawIOBase, self._process.stdout)
        self._sending = threading.Lock()
        self._numbers = itertools.count(1)
        self._inboxes: dict[int, SimpleQueue[bytearray | None]] = {}
        self._interrupted = False
        self._last_words: str | None = None
        self._send(0, pickle.dumps(installation))
        threading.Thread(target=self._deliver, name="wekabridge-replies", daemon=True).start()

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def call(self, request: bytes, progress: Watcher) -> tuple[wire.ReplyKind, Any]:
        """Return the worker's last reply to a request."""
        watch, number = InterruptWatch(), next(self._numbers)
        inbox = self._inboxes[number] = SimpleQueue()
        try:
            self._send(number, request)
            while True:
                kind, value = pickle.loads(self._await(inbox, watch))
                if kind != "progress":
                    return kind, value
                progress(value)
        except KeyboardInterrupt:
            self._interrupted = True
            self.stop()
            raise
        finally:
            del self._inboxes[number]

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()

    def disown(self) -> None:
        """Let go of the worker in a forked child, to which it does not belong."""
        self._process.returncode = 0
        self._close()

    def _send(self, number: int, request: bytes) -> None:
        with self._sending:
            try:
                wire.send(self._requests, number, request)
            except BaseException as error:
                # Half a message would garble every later one.
                self.stop()
                if not isinstance(error, OSError | ValueError):
                    raise

    def _await(self, inbox: SimpleQueue[bytearray | None], watch: InterruptWatch) -> bytearray:
        while not watch.interrupted():
            ended = self._last_words is not None
            with suppress(Empty):
                if reply := inbox.get(block=not ended, timeout=_INTERRUPT_POLL_SECONDS):
                    return reply
            if ended:
                raise self._cause_of_death()
        raise KeyboardInterrupt

    def _deliver(self) -> None:
        with suppress(EOFError):
            while True:
                number, reply = wire.receive(self._replies)
                if inbox := self._inboxes.get(number):
                    inbox.put(reply)
        self._process.wait()
        self._log.seek(0)
        last_words = self._log.read().decode(errors="replace")
        with self._sending:
            self._close()
        self._last_words = last_words
        for inbox in list(self._inboxes.values()):
            inbox.put(None)

    def _close(self) -> None:
        for file in (self._requests, self._replies, self._log):
            file.close()

    def _cause_of_death(self) -> BaseException:
        status, last_words = self._process.returncode, self._last_words or ""
        if self._interrupted or status in _INTERRUPTED:
            return KeyboardInterrupt()
        if "OutOfMemoryError" in last_words:
            heap = self._installation.heap or "a quarter of this machine's memory"
            return EngineError(
                f"WEKA ran out of memory, with a heap of {heap}. Raise it with the environment "
                f"variable {HEAP_VARIABLE}, as in {HEAP_VARIABLE}=8g, or run fewer jobs at once."
            )
        if status < 0:
            return EngineError(
                f"WEKA's worker process was killed (signal {-status}): it crashed, was stopped, "
                "or the system ran short of memory. The next call starts a new one."
            )
        said = " ".join(last_words.strip().splitlines()[-3:])
        return EngineError(f"WEKA's worker process ended with status {status}. {said}".strip())


def _environment() -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if name not in _JAVA_VARIABLES}
    return inherited | {
        "PYTHONPATH": os.pathsep.join(filter(None, map(str, sys.path))),
        # numpy only carries arrays there, and need not start its threads.
        "OPENBLAS_NUM_THREADS": "1",
    }
