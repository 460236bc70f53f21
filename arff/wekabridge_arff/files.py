"""Opening files, so that errors name them and nothing is lost."""

import gzip
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO

from wekabridge_arff.errors import DataError, InputError, LineError

FilePath = str | os.PathLike[str]


@contextmanager
def atomic_write(path: FilePath) -> Iterator[BinaryIO]:
    """Yield a binary file that replaces ``path`` only if the block finishes.

    Missing folders are created. A symbolic link is followed, and permissions are kept.
    """
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:50]}.{os.urandom(6).hex()}.part")
    try:
        if target.exists() and not target.is_file():
            raise InputError(f"Cannot write {path}: it exists and is not a plain file.")
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError(f"Cannot write {path}: it is read-only.")
        target.parent.mkdir(parents=True, exist_ok=True)
        file = draft.open("xb")
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
    try:
        with file:
            yield file
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def refuse_overwrite(output: FilePath, *inputs: FilePath | None) -> None:
    """Raise an :class:`InputError` if ``output`` is one of ``inputs``, under any name."""
    if not Path(output).exists():
        return
    for source in inputs:
        if source is not None and Path(source).exists() and Path(output).samefile(source):
            raise InputError(f"Writing {output} would overwrite the input {source}.")


def is_gzip(path: FilePath) -> bool:
    return Path(path).suffix.lower() == ".gz"


def open_text(path: FilePath, encoding: str | None, newline: str | None = None) -> TextIO:
    """Open a text file, which may be gzipped. :func:`check_decoded` finds undecodable bytes."""
    opener = gzip.open if is_gzip(path) else open
    try:
        return opener(
            path, "rt", encoding=encoding or "utf-8", errors="surrogateescape", newline=newline
        )
    except LookupError:
        raise InputError(f"There is no text encoding named {encoding!r}.") from None


def check_decoded(text: str, first_line: int) -> None:
    """Refuse text from :func:`open_text` that holds bytes outside its encoding."""
    if text.isascii():
        return
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise LineError(
            "the text is not in the expected encoding (UTF-8 by default). Name the right one: "
            "--encoding cp1252 for most Windows files, --encoding utf-16 for 'Unicode' ones.",
            first_line + text.count("\n", 0, error.start),
        ) from None


@contextmanager
def naming(path: FilePath) -> Iterator[None]:
    """Put the file's name on whatever goes wrong while reading it."""
    try:
        yield
    except LineError as error:
        raise DataError(f"{path}, {error}") from None
    except DataError as error:
        raise DataError(f"{path}: {error}") from None
    except UnicodeError as error:
        raise DataError(f"{path}: {error}. Name the right encoding with --encoding.") from None
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise DataError(f"Cannot read {path}: {cause}.") from None
