"""What ``run``, ``select`` and ``diff`` are asked to do: by options, or by a pasted log."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from wekabridge.cli.options import (
    Classifier,
    Evaluator,
    Filters,
    Math,
    Reading,
    Search,
    scheme_files,
)
from wekabridge.cli.output import Output

if TYPE_CHECKING:
    from wekabridge.cli.from_log import Logged
    from wekabridge.report.blocks import Block
    from wekabridge_arff import Dataset

Folds = Annotated[int | None, Option(metavar="K", help="Cross-validate with K folds.")]
Seed = Annotated[
    int | None, Option(metavar="N", help="The seed of the folds or the split. [default: 1]")
]
PreserveOrder = Annotated[
    bool, Option("--preserve-order", help="Do not shuffle before a percentage split.")
]
Costs = Annotated[
    str | None,
    Option(
        metavar="MATRIX",
        help='Costs, with a row for each actual class: "[0 1; 5 0]", or a .cost file.',
    ),
]
FromLog = Annotated[
    Path | None,
    Option(metavar="FILE", help="Take the settings, filters and class from an Explorer log."),
]


@dataclass(frozen=True)
class Job:
    """A configuration and the way to test it. Options that are given override the log's."""

    classifier: Classifier = None
    evaluator: Evaluator = None
    search: Search = None
    test: Annotated[Path | None, Option(metavar="FILE", help="Test on this file.")] = None
    folds: Folds = None
    split: Annotated[
        float | None, Option(metavar="PERCENT", help="Train on this share and test on the rest.")
    ] = None
    preserve_order: PreserveOrder = False
    seed: Seed = None
    from_log: FromLog = None
    filters: Filters = None
    costs: Costs = None

    @property
    def schemes(self) -> list[str]:
        return list(filter(None, (self.classifier, self.evaluator, *(self.filters or ()))))

    def scheme_files(self) -> list[Path]:
        """Return the files that the option strings name, such as an expert's table."""
        costs = [Path(self.costs)] if self.costs and os.path.isfile(self.costs) else []  # noqa: PTH113
        return [*costs, *scheme_files(*self.schemes, self.search)]

    def load(
        self, data_file: Path, reading: Reading, jars: Sequence[Path] = (), math: Math = None
    ) -> "Loaded":
        """Read the files. A log completes the settings, and its filters are replayed."""
        if self.from_log is not None:
            from wekabridge.cli.from_log import load_logged

            return load_logged(
                self, self.from_log, data_file, reading, {"jars": jars, "math": math}
            )
        data = reading.read(data_file, self.schemes, jars)
        test = None if self.test is None else reading.read_test(self.test, data)
        return Loaded(self, data, test, [data_file, self.test, *self.scheme_files(), *jars])

    def arguments(self) -> list[str]:
        """Return the options that mean this job."""
        words = []
        for field in fields(self):
            flag, value = f"--{field.name.replace('_', '-')}", getattr(self, field.name)
            if field.name == "filters":
                words += [word for each in value or () for word in ("--filter", each)]
            elif value is not field.default:
                words += [flag] if value is True else [flag, str(value)]
        return words


@dataclass(frozen=True)
class Loaded:
    job: Job
    data: "Dataset"
    test: "Dataset | None"
    #: Every file that the job reads, which no output may replace.
    inputs: list[Path | None]
    logged: "Logged | None" = None

    def present(
        self, output: Output, result: Any, record: dict[str, Any], blocks: Iterable["Block"]
    ) -> None:
        """Show a result, and say whether it is the log's if there is one."""
        if self.logged is not None:
            record = record | self.logged.facts(result)
            blocks = [*blocks, self.logged.verdict(result)]
        output.present(result, lambda: record, blocks, self.preface())

    def preface(self) -> list["Block"]:
        """Say what was done to the data before the job began, which its result does not know."""
        return [] if self.logged is None else list(self.logged.replay_blocks())

    def keywords(self) -> dict[str, Any]:
        """Return the settings that were given, as the Python functions take them."""
        settings = vars(self.job) | {"test": self.test}
        return {name: value for name, value in settings.items() if value is not None}
