"""The folder in which a study keeps each finished piece of work, so that it can resume."""

import json
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any, Generic, TypeVar

from wekabridge_arff import DataError, atomic_write

VERSION = 1
Entry = TypeVar("Entry")


@dataclass(frozen=True)
class Kind(Generic[Entry]):
    """One study's kind of folder. It has a line for each ``piece``, which ``parse`` reads.

    ``defaults`` are the settings of a folder that does not name them.
    """

    study: str
    piece: str
    parse: Callable[[dict[str, Any]], Entry]
    defaults: Mapping[str, object] = field(default_factory=dict)

    @property
    def format(self) -> str:
        return f"wekabridge-{self.study}"

    def files_in(self, folder: str | PathLike[str] | None) -> tuple[Path, ...]:
        names = ("study.json", f"{self.piece}s.jsonl")
        return () if folder is None else tuple(Path(folder, name) for name in names)

    def saved_settings(self, folder: str | PathLike[str] | None) -> dict[str, Any]:
        """Return the settings of the study in a folder, which are empty if it holds none."""
        if folder is None or not (manifest := self.files_in(folder)[0]).exists():
            return {}
        try:
            content = json.loads(manifest.read_bytes())
            stamp, saved = (content["format"], content["version"]), dict(content["study"])
        except (ValueError, KeyError, TypeError):
            raise DataError(f"{manifest} does not describe a {self.study} study.") from None
        if stamp != (self.format, VERSION):
            raise DataError(
                f"{manifest} is {stamp[0]} version {stamp[1]}, and {self.study} reads "
                f"{self.format} version {VERSION}. Choose another folder."
            )
        return {**self.defaults, **saved}


class Ledger(Generic[Entry]):
    """``study.json`` says what is studied, and a second file gains a line for each piece."""

    def __init__(
        self, folder: str | PathLike[str], kind: Kind[Entry], settings: Mapping[str, object]
    ) -> None:
        self._folder, self._kind, self._settings = Path(folder), kind, dict(settings)
        self._manifest, self._lines = kind.files_in(folder)
        self._added = False
        if self._manifest.exists():
            self._check()
        elif self._lines.exists():
            raise DataError(f"{folder} has {kind.piece}s but no study.json. Choose another folder.")
        self._folder.mkdir(parents=True, exist_ok=True)

    def _check(self) -> None:
        saved, wanted = self._kind.saved_settings(self._folder), self._settings
        changes = [
            _change(key, saved.get(key), wanted.get(key))
            for key in saved | wanted
            if saved.get(key) != wanted.get(key)
        ]
        if changes:
            raise DataError(
                f"{self._folder} holds a study made with {'; '.join(changes)}. "
                "Choose another folder, or repeat that study's settings."
            )

    def recover(self) -> list[Entry]:
        """Return what is saved, and drop a last line that a kill cut short."""
        entries: list[Entry] = []
        if not self._lines.exists():
            return entries
        with self._lines.open("r+b") as file:
            for number, line in enumerate(file, 1):
                if not line.endswith(b"\n"):
                    file.truncate(file.tell() - len(line))
                    break
                entries.append(self._parse(line, number))
        return entries

    def _parse(self, line: bytes, number: int) -> Entry:
        try:
            return self._kind.parse(json.loads(line))
        except (ValueError, KeyError, TypeError):
            raise DataError(
                f"{self._lines}, line {number}: this is not a saved {self._kind.piece}. "
                f"Delete the line, and the {self._kind.piece} will be run again."
            ) from None

    def add(self, entry: Any) -> None:
        # A study claims the folder only now, so that one that could not start leaves it free.
        if not self._manifest.exists():
            with atomic_write(self._manifest) as file:
                content = {"format": self._kind.format, "version": VERSION, "study": self._settings}
                file.write(json.dumps(content, indent=2).encode() + b"\n")
        elif not self._added:
            self._check()
        self._added = True
        with self._lines.open("ab") as file:
            file.write(json.dumps(asdict(entry)).encode() + b"\n")


def _change(key: str, saved: object, wanted: object) -> str:
    if not saved:
        return f"no {key}"
    if key in ("data", "jars"):  # These are hashes, which would tell the reader nothing.
        return f"other {key}"
    return f"{key} {saved!r}" + (f", not {wanted!r}" if wanted else "")
