"""What ``run``, ``select`` and ``diff`` are asked to do: by options, or by a pasted log."""

import os
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Self

from typer import Option

from wekabridge.cli.options import Classifier, Evaluator, Filters, Reading, Search

if TYPE_CHECKING:
    from wekabridge.studies.explorer_log import LoggedRun
    from wekabridge_arff import Dataset

Folds = Annotated[int | None, Option(metavar="K", help="Cross-validate with K folds.")]
Seed = Annotated[
    int | None, Option(metavar="N", help="The seed of the folds or the split. [default: 1]")
]
FromLog = Annotated[
    Path | None,
    Option(metavar="FILE", help='Take the settings from the Explorer\'s "Run information" block.'),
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
    preserve_order: Annotated[
        bool, Option("--preserve-order", help="Do not shuffle before a percentage split.")
    ] = False
    seed: Seed = None
    from_log: FromLog = None
    filters: Filters = None
    costs: Annotated[
        str | None,
        Option(metavar="MATRIX", help='Costs, actual by predicted: "[0 1; 5 0]", or a .cost file.'),
    ] = None

    @property
    def schemes(self) -> list[str]:
        return list(filter(None, (self.classifier, self.evaluator, *(self.filters or ()))))

    def scheme_files(self) -> list[Path]:
        """Return the files that the option strings name, such as an expert's table."""
        from wekabridge.specs import files_read

        texts = filter(None, (*self.schemes, self.search))
        costs = [Path(self.costs)] if self.costs and os.path.isfile(self.costs) else []  # noqa: PTH113
        return [*costs, *(file for text in texts for file in files_read(text))]

    def load(self, data_file: Path, reading: Reading, jars: Sequence[Path] = ()) -> "Loaded":
        """Read the files, and complete the settings from the log if there is one."""
        from wekabridge_arff import DataError

        log = None if self.from_log is None else _read_log(self.from_log)
        job = self if log is None else self._completed(log, data_file)
        data = reading.read(data_file, job.schemes, jars)
        if log and reading.class_name is None and 0 < (log.class_number or 0) <= len(data.names):
            data = data.with_class(data.names[(log.class_number or 0) - 1])
        test = None if job.test is None else reading.read_test(job.test, data)
        try:
            if log is not None:
                log.check_data(data, test)
        except DataError as error:
            raise DataError(
                f"{data_file} is not the data of {self.from_log}.\n{error}\n"
                "Save the data from the Explorer's Preprocess tab as ARFF, and give that file. "
                f"Or, to use the settings on this data, replace --from-log with:\n"
                f"  {shlex.join(job.arguments())}"
            ) from None
        return Loaded(
            job, data, test, [data_file, job.test, self.from_log, *job.scheme_files(), *jars]
        )

    def _completed(self, log: "LoggedRun", data_file: Path) -> Self:
        from wekabridge.errors import SpecError

        logged: dict[str, Any] = {
            name: str(scheme)
            for name in ("classifier", "evaluator", "search")
            if (scheme := getattr(log, name))
        }
        if (self.test, self.folds, self.split) == (None, None, None):
            if log.on_supplied_test:
                raise SpecError(f"{self.from_log} tests on a separate file. Name it with --test.")
            test = data_file if log.on_training_data and log.classifier else None
            logged |= {"test": test, "folds": log.folds, "split": log.split}
        logged["seed"] = log.seed
        unset = {name: value for name, value in logged.items() if getattr(self, name) is None}
        return replace(self, from_log=None, **unset)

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

    def keywords(self) -> dict[str, Any]:
        """Return the settings that were given, as the Python functions take them."""
        settings = vars(self.job) | {"test": self.test}
        return {name: value for name, value in settings.items() if value is not None}


def _read_log(path: Path) -> "LoggedRun":
    from wekabridge.errors import SpecError
    from wekabridge.studies.explorer_log import parse_log

    try:
        return parse_log(path.read_text("utf-8", errors="replace"))
    except SpecError as error:
        raise SpecError(f"{path}: {error}") from None
