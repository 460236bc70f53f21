"""Exit statuses, and the short messages that stand in for tracebacks."""

import errno
import os
import sys
import warnings
from collections.abc import Callable
from functools import wraps
from typing import Any

import typer

DISAGREE = 1
BAD_INPUT = 2
FAILED = 3
INTERRUPTED = 130
OUTPUT_CLOSED = 141

_PATH_MISTAKES = (
    FileExistsError,
    FileNotFoundError,
    IsADirectoryError,
    NotADirectoryError,
    PermissionError,
)


def with_exit_status(command: Callable[..., None]) -> Callable[..., None]:
    """Turn whatever a command raises into a message on stderr and an exit status."""

    @wraps(command)
    def guarded(**arguments: Any) -> None:
        from wekabridge_arff import DataWarning

        try:
            # Commands print the notes themselves.
            with warnings.catch_warnings(action="ignore", category=DataWarning):
                command(**arguments)
            sys.stdout.flush()
        except (typer.Exit, typer.BadParameter):
            raise
        except Exception as error:
            if _is_closed_pipe(error):
                # The reader, such as head, has had enough. Python would flush again at exit.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
                raise typer.Exit(OUTPUT_CLOSED) from None
            if os.environ.get("WEKABRIDGE_DEBUG"):
                raise
            from wekabridge.report.text import printable

            message, status = _explain(error)
            print(*map(printable, f"Error: {message}".split("\n")), sep="\n", file=sys.stderr)
            raise typer.Exit(status) from None

    return guarded


def _is_closed_pipe(error: Exception) -> bool:
    """Windows reports one as an invalid argument, with no file."""
    if os.name == "nt" and isinstance(error, OSError) and not error.filename:
        return error.errno in (errno.EINVAL, errno.EPIPE)
    return isinstance(error, BrokenPipeError)


def _explain(error: Exception) -> tuple[str, int]:
    from wekabridge.errors import EngineError
    from wekabridge_arff import InputError

    if isinstance(error, InputError):
        return str(error), BAD_INPUT
    if isinstance(error, EngineError):
        return str(error), FAILED
    if isinstance(error, OSError) and error.filename:
        status = BAD_INPUT if isinstance(error, _PATH_MISTAKES) else FAILED
        return f"{error.filename}: {error.strerror}.", status
    return f"{type(error).__name__}: {error}\nSet WEKABRIDGE_DEBUG=1 for the traceback.", FAILED
