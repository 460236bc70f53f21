"""Noticing Ctrl-C from a thread that Python does not deliver it to."""

import sys
import threading


class InterruptWatch:
    """Tells whether the main thread is unwinding from a KeyboardInterrupt.

    It may then be waiting for this very thread, as it leaves a thread pool or the interpreter.
    A signal handler would say so too, but only the main thread can install one, and it is
    the application's to choose.
    """

    def __init__(self) -> None:
        self._earlier = _last_unhandled()

    def interrupted(self) -> bool:
        main = threading.main_thread()
        if threading.current_thread() is main:
            return False
        # Documented, despite its name, and the only view of another thread's exception.
        handled: object = sys._current_exceptions().get(main.ident or 0)
        if isinstance(handled, tuple):  # As Python 3.11 reports it.
            handled = handled[1]
        unhandled = _last_unhandled()
        return isinstance(handled, KeyboardInterrupt) or (
            isinstance(unhandled, KeyboardInterrupt) and unhandled is not self._earlier
        )


def _last_unhandled() -> object:
    return getattr(sys, "last_value", None)
