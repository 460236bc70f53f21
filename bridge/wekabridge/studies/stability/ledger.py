"""The folder in which a study keeps each finished split, so that it can resume."""

import json
from dataclasses import asdict
from pathlib import Path

from wekabridge.studies.stability.design import Design, Outcome
from wekabridge_arff import DataError, atomic_write

FORMAT = "wekabridge-stability"
VERSION = 1


class Ledger:
    """``study.json`` says what is studied, and ``splits.jsonl`` gains a line for each split."""

    def __init__(self, folder: Path, design: Design, seed: int) -> None:
        self.manifest, self.lines = folder / "study.json", folder / "splits.jsonl"
        self._study = {"data": design.data.digest, **design.settings(), "first seed": seed}
        self._added = False
        if self.manifest.exists():
            self._check(self._study)
        elif self.lines.exists():
            raise DataError(f"{folder} has splits but no study.json. Choose another folder.")
        folder.mkdir(parents=True, exist_ok=True)

    def _check(self, study: dict[str, object]) -> None:
        try:
            content = json.loads(self.manifest.read_bytes())
            stamp, saved = (content["format"], content["version"]), dict(content["study"])
        except (ValueError, KeyError, TypeError):
            raise DataError(f"{self.manifest} does not describe a stability study.") from None
        if stamp != (FORMAT, VERSION):
            raise DataError(
                f"{self.manifest} is {stamp[0]} version {stamp[1]}, "
                f"and this release reads {FORMAT} version {VERSION}."
            )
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
