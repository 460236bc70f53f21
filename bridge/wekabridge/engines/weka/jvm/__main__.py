"""The worker process: it starts a JVM, then answers its parent's calls until the parent goes."""

import os
import pickle
import signal
import sys
import threading
import traceback
from contextlib import suppress
from functools import partial
from importlib import import_module
from io import FileIO
from typing import NoReturn

import jpype

from wekabridge.engines.weka import wire
from wekabridge.engines.weka.jvm import runtime, tasks
from wekabridge.errors import EngineError
from wekabridge.java.threads import threads
from wekabridge.system import end_with
from wekabridge_arff import InputError


class Server:
    def __init__(self) -> None:
        self._requests = FileIO(os.dup(0), "r")
        self._replies = FileIO(os.dup(1), "w")
        self._sending = threading.Lock()
        # Nothing that Java or a plug-in reads or prints may touch the messages.
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)

    def serve(self) -> None:
        _, installation = wire.receive(self._requests)
        runtime.start(pickle.loads(installation))
        while True:
            threads.submit(self._answer, *wire.receive(self._requests))

    def _answer(self, call: int, request: bytearray) -> None:
        def reply(kind: wire.ReplyKind, value: object) -> None:
            content = pickle.dumps((kind, value), pickle.HIGHEST_PROTOCOL)
            with self._sending:
                wire.send(self._replies, call, content)

        try:
            name, arguments = pickle.loads(request)
            module, _, function = name.rpartition(".")
            home = (
                import_module(f"{__package__}.{module}")
                if module
                else tasks.Tasks(partial(reply, "progress"))
            )
            task = getattr(home, function)
            reply("result", task(*arguments))
        except BaseException as error:
            reply("error", _for_parent(error))


def _for_parent(error: BaseException) -> BaseException:
    """Return an error that the parent can unpickle and show."""
    if isinstance(error, InputError | EngineError):
        return error
    if isinstance(error, jpype.JException):
        return EngineError(f"WEKA failed: {error}")
    error.add_note("In WEKA's worker:\n" + "".join(traceback.format_tb(error.__traceback__)))
    if isinstance(error, Exception) and type(error).__module__ == "builtins":
        with suppress(Exception):
            pickle.dumps(error)
            return error
    return EngineError("".join(traceback.format_exception_only(error)))


def main() -> NoReturn:
    # Ctrl-C at a terminal reaches the worker too, and ends it even in the middle of Java code.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    end_with(int(sys.argv[1]))
    try:
        Server().serve()
    except EOFError:
        os._exit(0)
    except Exception as error:
        print(f"Java could not start: {error}", file=sys.stderr, flush=True)
    # An orderly exit would wait for Java's threads.
    os._exit(1)


if __name__ == "__main__":
    main()
