"""Writing files, so that nothing is lost."""

import gzip
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from wekabridge_arff.errors import InputError
from wekabridge_arff.files import Buffer, FilePath, is_gzip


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


@contextmanager
def open_output(path: FilePath) -> Iterator[Callable[[Buffer], object]]:
    """Yield a function that writes bytes to ``path``, atomically, gzipped if it ends in .gz."""
    with atomic_write(path) as file:
        if is_gzip(path):
            with gzip.GzipFile("", "wb", compresslevel=4, fileobj=file, mtime=0) as packed:
                yield packed.write
        else:
            yield file.write
