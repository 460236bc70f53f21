"""Opening files to read, so that errors name them."""

import gzip
import io
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from wekabridge_arff.errors import DataError, InputError, LineError, PlacedError
from wekabridge_arff.limits import MAX_PACKED_LINE, MAX_PACKING_RATIO

FilePath = str | os.PathLike[str]
Buffer = bytes | memoryview

WRONG_ENCODING = (
    "the text is not in the expected encoding (UTF-8 by default). Name the right one: "
    "--encoding cp1252 for most Windows files, --encoding utf-16 for 'Unicode' ones."
)


@dataclass(frozen=True)
class MemoryFile:
    """A file's bytes and name, such as an upload. Readers take it in place of a path."""

    name: str
    content: bytes = field(repr=False)

    def __fspath__(self) -> str:
        return self.name

    __str__ = __fspath__


class _Unpacking(io.RawIOBase):
    """Unpacks gzip, and stops at a line or a size that no table of this packed size has."""

    def __init__(self, file: BinaryIO) -> None:
        self._packed, self._unpacked = file, gzip.GzipFile(fileobj=file)
        self._size = self._line_start = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        chunk = self._unpacked.read(len(buffer))
        if (end := max(chunk.rfind(b"\n"), chunk.rfind(b"\r"))) >= 0:
            self._line_start = self._size + end + 1
        self._size += len(chunk)
        if self._size - self._line_start > MAX_PACKED_LINE:
            raise DataError(f"A line has over {MAX_PACKED_LINE:,} bytes, the limit in a .gz file.")
        check_packing(self._size, self._packed.tell())
        buffer[: len(chunk)] = chunk
        return len(chunk)


def check_packing(unpacked: int, packed: int) -> None:
    if unpacked > max(MAX_PACKED_LINE, MAX_PACKING_RATIO * packed):
        raise DataError(
            f"The file unpacks to over {MAX_PACKING_RATIO} times its size, the limit. "
            "If it is a table, save it as plain text."
        )


def is_gzip(path: FilePath) -> bool:
    return Path(path).suffix.lower() == ".gz"


def open_binary(path: FilePath) -> BinaryIO:
    return io.BytesIO(path.content) if isinstance(path, MemoryFile) else Path(path).open("rb")


@contextmanager
def open_text(path: FilePath, encoding: str | None, newline: str | None = None) -> Iterator[TextIO]:
    """Open a text file, which may be gzipped. :func:`check_decoded` finds undecodable bytes."""
    with open_binary(path) as file:
        source = io.BufferedReader(_Unpacking(file)) if is_gzip(path) else file
        try:
            text = io.TextIOWrapper(source, encoding or "utf-8", "surrogateescape", newline)
        except LookupError:
            raise InputError(f"There is no text encoding named {encoding!r}.") from None
        with text:
            yield text


def read_text(path: FilePath, encoding: str | None, newline: str | None = None) -> str:
    """Return all of a text file, without any byte order mark."""
    with open_text(path, encoding, newline) as file:
        text = file.read().removeprefix("\ufeff")
    check_decoded(text, 1)
    return text


def check_decoded(text: str, first_line: int) -> None:
    """Refuse text from :func:`open_text` that holds bytes outside its encoding."""
    if text.isascii():
        return
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise LineError(WRONG_ENCODING, first_line + text.count("\n", 0, error.start)) from None


@contextmanager
def naming(path: FilePath) -> Iterator[None]:
    """Put the file's name on whatever goes wrong while reading it."""
    try:
        yield
    except PlacedError as error:
        raise DataError(f"{path}, {error}") from None
    except DataError as error:
        raise DataError(f"{path}: {error}") from None
    except UnicodeError as error:
        raise DataError(f"{path}: {error}. Name the right encoding with --encoding.") from None
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise DataError(f"Cannot read {path}: {cause}.") from None
