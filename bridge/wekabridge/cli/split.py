"""``wekabridge split``."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from typer import Option

from wekabridge.cli.options import DataFile, Json, Reading
from wekabridge.cli.output import print_json, show

if TYPE_CHECKING:
    from wekabridge.numerics import Ints
    from wekabridge.report.blocks import Block
    from wekabridge_arff import Dataset

_DEFAULT_PERCENT = 80
_MOST_LABEL_COLUMNS = 8


class _Part(NamedTuple):
    name: str
    source: "Dataset"
    rows: "Ints | None" = None

    def data(self) -> "Dataset":
        return self.source if self.rows is None else self.source.take(self.rows)


def split(
    data_file: DataFile,
    *,
    out: Annotated[Path, Option(metavar="DIR", help="The folder for the ARFF files.")],
    stratified: Annotated[
        list[float] | None,
        Option(
            metavar="PERCENT", help="Train on this share of each class. Repeatable. [default: 80]"
        ),
    ] = None,
    percentage: Annotated[
        float | None, Option("--split", metavar="PERCENT", help="WEKA's percentage split.")
    ] = None,
    folds: Annotated[int | None, Option(metavar="K", help="WEKA's cross-validation folds.")] = None,
    test: Annotated[
        Path | None, Option(metavar="FILE", help="A test file to put under DATA's header.")
    ] = None,
    seed: Annotated[int, Option(metavar="N", help="The seed of the shuffle.")] = 1,
    preserve_order: Annotated[
        bool, Option("--preserve-order", help="Do not shuffle before --split.")
    ] = False,
    drop_missing: Annotated[
        bool, Option("--drop-missing", help="First drop DATA's rows that lack a value.")
    ] = False,
    reading: Reading,
    json: Json = False,
) -> None:
    """Write training and test files as ARFF, all with one header.

    --split and --folds give the rows, in order, that WEKA and the run command use.
    """
    from wekabridge.report.data import class_position_note
    from wekabridge_arff import InputError
    from wekabridge_arff.outputs import all_or_none, check_outputs

    if sum(choice is not None for choice in (stratified or None, percentage, folds, test)) > 1:
        raise InputError("Give only one of --stratified, --split, --folds and --test.")
    if preserve_order and percentage is None:
        raise InputError("--preserve-order goes with --split.")
    if out.exists() and not out.is_dir():
        raise InputError(f"--out takes a folder, and {out} is a file.")
    data = reading.read(data_file)
    notes = data.notes
    data = data.drop_missing() if drop_missing else data
    if not (data.labels or stratified) and (percentage, folds) == (None, None):
        percentage = _DEFAULT_PERCENT  # A numeric class has no strata.
    if test is not None:
        parts = [_Part("train", data), _Part("test", reading.read_test(test, data))]
        notes += tuple(f"{test}: {note}" for note in parts[1].source.passed_over)
    elif percentage is None and folds is None:
        parts = list(_stratified(data, stratified or [_DEFAULT_PERCENT], seed))
    else:
        parts = list(_like_weka(data, folds, percentage, seed, preserve_order))
    paths = [out / f"{part.name}.arff" for part in parts]
    check_outputs(paths, [data_file, test])
    with all_or_none():
        files = list(_write(parts, paths))
    notes += tuple(class_position_note(data))
    if json:
        print_json({"files": files, "notes": notes})
    else:
        show(_blocks(files, notes))


def _stratified(data: "Dataset", percents: Sequence[float], seed: int) -> Iterator[_Part]:
    for percent in dict.fromkeys(percents):
        yield from _pair(f"{percent:g}", data, *data.split_rows(percent, seed=seed))


def _like_weka(
    data: "Dataset", folds: int | None, percent: float | None, seed: int, preserve_order: bool
) -> Iterator[_Part]:
    from wekabridge.api import make_mode
    from wekabridge.training.folds import partitions

    mode = make_mode(data, None, folds, percent, seed, preserve_order)
    for number, (train, test) in enumerate(partitions(data, mode), 1):
        tag = f"{percent:g}" if folds is None else f"fold-{number:0{len(str(folds))}}"
        yield from _pair(tag, data, train, test)


def _pair(tag: str, data: "Dataset", train: "Ints", test: "Ints") -> tuple[_Part, _Part]:
    return _Part(f"train-{tag}", data, train), _Part(f"test-{tag}", data, test)


def _write(parts: Sequence[_Part], paths: Sequence[Path]) -> Iterator[dict[str, Any]]:
    from wekabridge.report.data import class_counts
    from wekabridge_arff.arff.date_formats import exact_header
    from wekabridge_arff.arff.writer import arff_chunks
    from wekabridge_arff.formats import write_chunks

    sources = list(dict.fromkeys(part.source for part in parts))
    header = exact_header(sources)
    for part, path in zip(parts, paths, strict=True):
        data = part.data()
        write_chunks(arff_chunks(data, header, sources[0].relation), path)
        yield {"file": path, "rows": len(data), "class_counts": class_counts(data)}


def _blocks(files: Sequence[dict[str, Any]], notes: Sequence[str]) -> Iterator["Block"]:
    from wekabridge.report.blocks import Table, note_blocks

    labels = list(files[0]["class_counts"])
    labels = labels if len(labels) <= _MOST_LABEL_COLUMNS else []
    rows = [
        [str(file["file"]), f"{file['rows']:,}", *(f"{file['class_counts'][x]:,}" for x in labels)]
        for file in files
    ]
    yield Table(["File", "Rows", *labels], rows)
    yield from note_blocks(notes)
