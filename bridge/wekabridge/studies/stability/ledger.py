"""The folder in which a study keeps each finished split, so that it can resume."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from wekabridge.studies.stability.design import Design, Outcome
from wekabridge_arff import DataError, atomic_write

FORMAT = "wekabridge-stability"
VERSION = 1


def files_in(folder: Path) -> tuple[Path, Path]:
    return folder / "study.json", folder / "splits.jsonl"


def saved_math(folder: Path) -> Any:
    """Return the math of the study in a folder, or None if it holds none."""
    manifest, _ = files_in(folder)
    return _saved_study(manifest)["math"] if manifest.exists() else None


def _saved_study(manifest: Path) -> dict[str, object]:
    try:
        content = json.loads(manifest.read_bytes())
        stamp, saved = (content["format"], content["version"]), dict(content["study"])
    except (ValueError, KeyError, TypeError):
        raise DataError(f"{manifest} does not describe a stability study.") from None
    if stamp != (FORMAT, VERSION):
        raise DataError(
            f"{manifest} is {stamp[0]} version {stamp[1]}, "
            f"and this release reads {FORMAT} version {VERSION}."
        )
    # A folder that names no math comes from a release that had only this one.
    return {"math": "portable"} | saved


class Ledger:
    """``study.json`` says what is studied, and ``splits.jsonl`` gains a line for each split."""

    def __init__(self, folder: Path, design: Design, seed: int) -> None:
        self.manifest, self.lines = files_in(folder)
        self._study = {"data": design.data.digest, **design.settings(), "first seed": seed}
        self._added = False
        if self.manifest.exists():
            self._check(self._study)
        elif self.lines.exists():
            raise DataError(f"{folder} has splits but no study.json. Choose another folder.")
        folder.mkdir(parents=True, exist_ok=True)

    def _check(self, study: dict[str, object]) -> None:
        saved = _saved_study(self.manifest)
        changes = [
            "other data" if key == "data" else f"{key} {saved.get(key)!r}, not {study.get(key)!r}"
            for key in saved | study
            if saved.get(key) != study.get(key)
        ]
        if changes:
            raise DataError(
                f"{self.manifest.parent} holds a study made with {'; '.join(changes)}. "
                "Choose another folder, or repeat that study's settings."
            )

    def recover(self) -> dict[int, Outcome]:
        """Return the saved outcomes by seed, and drop a last line that a kill cut short."""
        outcomes: dict[int, Outcome] = {}
        if not self.lines.exists():
            return outcomes
        with self.lines.open("r+b") as file:
            for number, line in enumerate(file, 1):
                if not line.endswith(b"\n"):
                    file.truncate(file.tell() - len(line))
                    break
                outcome = self._parse(line, number)
                outcomes[outcome.seed] = outcome
        return outcomes

    def _parse(self, line: bytes, number: int) -> Outcome:
        try:
            saved = json.loads(line)
            saved["selected"] = tuple(saved["selected"])
            saved["confusion"] = tuple(map(tuple, saved["confusion"]))
            return Outcome(**saved)
        except (ValueError, KeyError, TypeError):
            raise DataError(
                f"{self.lines}, line {number}: this is not a saved split. "
                "Delete the line, and the split will be run again."
            ) from None

    def add(self, outcome: Outcome) -> None:
        # A study claims the folder only now, so that one that could not start leaves it free.
        if not self.manifest.exists():
            with atomic_write(self.manifest) as file:
                content = {"format": FORMAT, "version": VERSION, "study": self._study}
                file.write(json.dumps(content, indent=2).encode() + b"\n")
        elif not self._added:
            self._check(self._study)
        self._added = True
        with self.lines.open("ab") as file:
            file.write(json.dumps(asdict(outcome)).encode() + b"\n")
