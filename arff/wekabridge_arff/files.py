"""Opening files to read, so that errors name them."""

import gzip
import io
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO, TextIO

from wekabridge_arff.errors import DataError, InputError, LineError, PlacedError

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


def is_gzip(path: FilePath) -> bool:
    return Path(path).suffix.lower() == ".gz"


def open_binary(path: FilePath) -> BinaryIO:
    return io.BytesIO(path.content) if isinstance(path, MemoryFile) else Path(path).open("rb")


@contextmanager
def open_text(path: FilePath, encoding: str | None, newline: str | None = None) -> Iterator[TextIO]:
    """Open a text file, which may be gzipped. :func:`check_decoded` finds undecodable bytes."""
    with open_binary(path) as file:
        source = gzip.GzipFile(fileobj=file) if is_gzip(path) else file
        try:
            text = io.TextIOWrapper(source, encoding or "utf-8", "surrogateescape", newline)
        except LookupError:
            raise InputError(f"There is no text encoding named {encoding!r}.") from None
        with text:
            yield text


def check_decoded(text: str, first_line: int) -> None:
    """Refuse text from :func:`open_text` that holds bytes outside its encoding."""
    if text.isascii():
        return
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise LineError(
            WRONG_ENCODING,
            first_line + text.count("\n", 0, error.start),
        ) from None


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
