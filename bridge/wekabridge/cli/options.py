"""Options that commands share. A parameter annotated with a dataclass takes all its fields."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from wekabridge.cli.progress import LiveProgress

if TYPE_CHECKING:
    from wekabridge.api import EngineOptions
    from wekabridge_arff import Dataset
    from wekabridge_arff.options import FileOptions

DataFile = Annotated[
    Path, Argument(metavar="DATA", help="An ARFF file, or a table such as CSV, Excel or Parquet.")
]
OutFile = Annotated[
    Path,
    Argument(
        metavar="OUT", help="A file ending in .arff, .csv or .tsv (or with .gz), or .parquet."
    ),
]
Classifier = Annotated[
    str | None, Option(metavar="SPEC", help='A WEKA class and its options, such as "J48 -C 0.1".')
]
Evaluator = Annotated[
    str | None,
    Option(metavar="SPEC", help='An attribute evaluator, such as "WrapperSubsetEval -B J48".'),
]
Search = Annotated[
    str | None, Option(metavar="SPEC", help="The evaluator's search. [default: BestFirst]")
]
SplitSeed = Annotated[
    int, Option(min=0, max=2**32 - 1, metavar="N", help="The seed that draws the splits.")
]
Engine = Annotated[
    Literal["weka", "native", "auto"],
    Option(
        help="weka is real WEKA. native gives the same results without Java, for the commonest "
        "schemes. auto is native if that can do the job, and otherwise weka."
    ),
]
MathName = Literal["platform", "x86", "portable"]
Math = Annotated[
    MathName | None,
    Option(
        help="WEKA's last digits can depend on the processor. Match Java on this machine "
        "(platform), on Intel and AMD (x86) or on ARM (portable). [default: platform]"
    ),
]
Jobs = Annotated[
    int | None, Option(min=1, metavar="N", help="The most cores to use. [default: all]")
]
Jars = Annotated[
    list[Path] | None, Option("--jar", metavar="FILE", help="A jar of plug-in schemes. Repeatable.")
]
Release = Annotated[
    Path | None, Option("--weka", metavar="JAR", help="Run another release's weka.jar.")
]
Filters = Annotated[
    list[str] | None,
    Option("--filter", metavar="SPEC", help="A filter, fitted on the training rows. Repeatable."),
]
Json = Annotated[bool, Option("--json", help="Print one JSON object in place of tables.")]


def all_jars(jars: Jars, weka: Release) -> list[Path]:
    """Return the jars that ``--jar`` and ``--weka`` name."""
    if weka is None:
        return list(jars or ())
    from wekabridge.engines.weka.installation import with_release

    return list(map(Path, with_release(jars or (), weka)))


def scheme_files(*specs: str | None) -> list[Path]:
    """Return the files that option strings read, which no output may replace."""
    from wekabridge.specs import files_read

    return [file for spec in filter(None, specs) for file in files_read(spec)]


@dataclass(frozen=True)
class Layout:
    """How a data file is laid out."""

    header: Annotated[
        bool | None,
        Option(
            "--header/--no-header",
            help="Whether a table's first row is names. [default: yes, unless it looks like data]",
        ),
    ] = None
    encoding: Annotated[str, Option(metavar="NAME", help="The text's encoding.")] = "utf-8"
    decimal: Annotated[
        Literal[".", ","] | None, Option(help="The decimal mark, where 1,234 could mean either.")
    ] = None
    sheet: Annotated[
        str | None, Option(metavar="NAME", help="A workbook's sheet. [default: the first visible]")
    ] = None
    items: Annotated[
        list[str] | None,
        Option(metavar="NAME=1,2", help="An attribute of a .num file and its items. Repeatable."),
    ] = None

    def file_options(self) -> "FileOptions":
        return {
            "header": self.header,
            "encoding": self.encoding,
            "decimal": self.decimal,
            "sheet": self.sheet,
            "items": self.items,
        }


@dataclass(frozen=True)
class Reading(Layout):
    """How to read a data file, and what its columns mean."""

    class_name: Annotated[
        str | None, Option("--class", metavar="NAME", help="The class. [default: the last column]")
    ] = None
    ignore: Annotated[
        list[str] | None,
        Option(
            metavar="COLUMNS",
            help="Leave columns out: a name, or a range such as 2,5-7 or first-last. Repeatable.",
        ),
    ] = None
    nominal: Annotated[
        list[str] | None, Option(metavar="COLUMNS", help="Read columns as labels. Repeatable.")
    ] = None
    numeric: Annotated[
        list[str] | None, Option(metavar="COLUMNS", help="Read columns as numbers. Repeatable.")
    ] = None
    string: Annotated[
        list[str] | None, Option(metavar="COLUMNS", help="Read columns as free text. Repeatable.")
    ] = None

    def read(
        self, path: Path, schemes: Iterable[str | None] = (), jars: Sequence[Path] = ()
    ) -> "Dataset":
        """The ``schemes`` that are to run may settle what a table does not declare."""
        from wekabridge.api import as_dataset

        return as_dataset(
            path,
            schemes,
            jars,
            class_name=self.class_name,
            ignore=self.ignore,
            nominal=self.nominal,
            numeric=self.numeric,
            string=self.string,
            **self.file_options(),
        )

    def read_test(self, path: Path, train: "Dataset", class_optional: bool = False) -> "Dataset":
        """Read a file of further rows, under the training data's header."""
        from wekabridge_arff import read_like
        from wekabridge_arff.errors import listed

        found = read_like(path, train, class_optional=class_optional, **self.file_options())
        others = [name for name in found.extras if name not in (self.ignore or ())]
        notes = [f"Left out {listed(others)}, which the training data lacks."] if others else []
        return found.data.derive(passed_over=(*found.data.passed_over, *notes))


@dataclass(frozen=True)
class Computing:
    """Which engine does the work, and with what."""

    engine: Engine = "weka"
    math: Math = None
    jobs: Jobs = None
    jars: Jars = None
    weka: Release = None

    @property
    def all_jars(self) -> list[Path]:
        return all_jars(self.jars, self.weka)

    @contextmanager
    def watched(self) -> Iterator["EngineOptions"]:
        """Give the API's engine keywords, and show progress until the block ends."""
        with LiveProgress() as progress:
            yield {
                "engine": self.engine,
                "math": self.math,
                "jobs": self.jobs,
                "jars": self.all_jars,
                "progress": progress,
            }
