"""``wekabridge export``."""

import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from wekabridge.cli.exits import DISAGREE
from wekabridge.cli.options import Json, OutFile, Reading
from wekabridge.cli.output import print_json, show

if TYPE_CHECKING:
    from wekabridge.report.blocks import Block
    from wekabridge_arff import Dataset
    from wekabridge_arff.verification import Verdict


def export(
    source: Annotated[
        Path, Argument(metavar="IN", help="ARFF, CSV, TSV, Excel, Parquet or LUCS-KDD .num.")
    ],
    target: OutFile,
    *,
    verify: Annotated[
        bool, Option("--verify", help="Read the ARFF back with WEKA and liac-arff, and compare.")
    ] = False,
    reading: Reading,
    json: Json = False,
) -> None:
    """Convert a table to ARFF, or back, keeping every value."""
    from wekabridge.report.data import data_blocks, data_record, notes_on
    from wekabridge_arff import InputError, write
    from wekabridge_arff.formats import check_writable, suffix_of
    from wekabridge_arff.outputs import check_outputs

    check_outputs([target], [source])
    check_writable(target)
    if verify and suffix_of(target) != ".arff":
        raise InputError(f"--verify checks ARFF files, and {target} is not one.")
    data = reading.read(source)
    if verify:
        verdicts = _write_verified(data, target)
    else:
        write(data, target)
        verdicts = []
    is_written = _passes(verdicts)
    notes = data.notes + tuple(notes_on(data, suffix_of(target)))
    if json:
        outcome = {"file": target, "written": is_written, "notes": notes, "verified": verdicts}
        print_json(data_record(data) | outcome)
    else:
        show([*data_blocks(data), *_outcome(target, notes, verdicts)])
    if not is_written:
        raise Exit(DISAGREE)


def _write_verified(data: "Dataset", target: Path) -> list["Verdict"]:
    """Check a draft, so that a file that fails never replaces the target."""
    from tempfile import TemporaryDirectory

    from wekabridge.engines.weka import WekaEngine
    from wekabridge_arff import atomic_write, write
    from wekabridge_arff.outputs import naming_output
    from wekabridge_arff.verification import verify, verify_with_liac

    with TemporaryDirectory() as folder:
        draft = Path(folder, target.name.lower())
        with naming_output(target):
            write(data, draft)
        verdicts = [
            verify(data, draft, "WEKA", WekaEngine().read_arff),
            verify_with_liac(data, draft),
        ]
        if _passes(verdicts):
            with draft.open("rb") as checked, atomic_write(target) as file:
                shutil.copyfileobj(checked, file)
    return verdicts


def _passes(verdicts: Sequence["Verdict"]) -> bool:
    return all(verdict.agrees is not False for verdict in verdicts)


def _outcome(
    target: Path, notes: Sequence[str], verdicts: Sequence["Verdict"]
) -> Iterator["Block"]:
    from wekabridge.report.blocks import Facts, Paragraph, note_blocks, wrote

    yield from note_blocks(notes)
    if verdicts:
        yield Facts([(verdict.reader, verdict.detail) for verdict in verdicts])
    if _passes(verdicts):
        yield wrote(target)
    else:
        yield Paragraph(f"Did not write {target}.", "bad")
