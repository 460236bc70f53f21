"""Writing files so that none is lost: never over an input, and never in part."""

import gzip
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO, NamedTuple

from wekabridge_arff.errors import InputError
from wekabridge_arff.files import Buffer, FilePath, is_gzip


class _Draft(NamedTuple):
    """A finished ``file`` that waits to become ``target``, which the user knows as ``name``."""

    file: Path
    target: Path
    name: FilePath


_waiting: ContextVar[list[_Draft]] = ContextVar("waiting")


def check_outputs(outputs: Iterable[FilePath | None], inputs: Iterable[FilePath | None]) -> None:
    """Refuse outputs that cannot be written, or would replace an input or one another."""
    inputs = list(inputs)
    files: dict[Path, FilePath] = {}
    for path in filter(None, outputs):
        refuse_overwrite(path, *inputs)
        # Windows and macOS take names that differ only in case for one file.
        key = Path(str(_writable_target(path)).casefold())
        if key in files:
            raise InputError(f"{path} is named for two outputs. Give each its own file.")
        files[key] = path
    for key, path in files.items():
        for folder in files.keys() & key.parents:
            raise InputError(
                f"{files[folder]} is named for an output, and as the folder of {path}."
            )


def refuse_overwrite(output: FilePath, *inputs: FilePath | None) -> None:
    """Raise an :class:`InputError` if ``output`` is one of ``inputs``, under any name."""
    target = resolved(output)
    for source in filter(None, inputs if target.exists() else ()):
        if resolved(source).exists() and target.samefile(resolved(source)):
            raise InputError(f"Writing {output} would overwrite the input {source}.")


def resolved(path: FilePath) -> Path:
    """Return the file that writing would reach: new/../a.csv is a.csv, though new is absent."""
    return Path(os.path.realpath(path))


def _writable_target(path: FilePath) -> Path:
    target = resolved(path)
    existing = next(place for place in (target, *target.parents) if os.path.lexists(place))
    if target.is_dir():
        cause = "it is a folder. Give the name of a file"
    elif existing == target and not target.is_file():
        cause = "it exists and is not a plain file"
    elif existing != target and not existing.is_dir():
        cause = f"{existing} is not a folder"
    elif not os.access(existing, os.W_OK):
        cause = f"{'it' if existing == target else existing} is read-only"
    else:
        return target
    raise InputError(f"Cannot write {path}: {cause}.")


@contextmanager
def atomic_write(path: FilePath) -> Iterator[BinaryIO]:
    """Yield a binary file that replaces ``path`` only if the block finishes.

    Missing folders are created. A symbolic link is followed, and permissions are kept.
    """
    try:
        target = _writable_target(path)
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = _hidden_beside(target, "part")
        file = draft.open("xb")
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
    with all_or_none():
        try:
            with naming_output(path), file:
                yield file
                if target.exists():
                    shutil.copymode(target, draft)
        except BaseException:
            draft.unlink(missing_ok=True)
            raise
        _waiting.get().append(_Draft(draft, target, path))


@contextmanager
def all_or_none() -> Iterator[None]:
    """Hold back the files that this thread writes in the block, until all of it has succeeded."""
    if _waiting.get(None) is not None:
        yield
        return
    drafts: list[_Draft] = []
    token = _waiting.set(drafts)
    try:
        yield
        _put_in_place(drafts)
    finally:
        _waiting.reset(token)
        for draft in drafts:
            draft.file.unlink(missing_ok=True)


def _put_in_place(drafts: list[_Draft]) -> None:
    """Move every old file aside first, so that not even a kill leaves new ones among the old."""
    # A lone file is replaced in one step, and needs no way back.
    replaced = [draft for draft in drafts if draft.target.exists()] if len(drafts) > 1 else []
    aside = [_hidden_beside(draft.target, "old") for draft in replaced]
    with ExitStack() as undo:
        for draft, old in zip(replaced, aside, strict=True):
            with naming_output(draft.name):
                draft.target.replace(old)
            undo.callback(old.replace, draft.target)
        for draft in drafts:
            with naming_output(draft.name):
                draft.file.replace(draft.target)
            undo.callback(draft.target.unlink)
        undo.pop_all()
    for old in aside:
        old.unlink()


def _hidden_beside(target: Path, suffix: str) -> Path:
    return target.with_name(f".{target.name[:50]}.{os.urandom(6).hex()}.{suffix}")


@contextmanager
def naming_output(path: FilePath) -> Iterator[None]:
    """Put the user's name for a file on a failure, which would have a draft's name or none."""
    try:
        yield
    except OSError as error:
        cause = error.strerror or str(error)
        if os.name == "nt" and isinstance(error, PermissionError):
            cause += ". If it is open in another program, such as Excel, close it there"
        raise OSError(error.errno, cause, os.fspath(path)) from error


@contextmanager
def open_output(path: FilePath) -> Iterator[Callable[[Buffer], object]]:
    """Yield a function that writes bytes to ``path``, atomically, gzipped if it ends in .gz."""
    with atomic_write(path) as file:
        if is_gzip(path):
            with gzip.GzipFile("", "wb", compresslevel=4, fileobj=file, mtime=0) as packed:
                yield packed.write
        else:
            yield file.write
