"""``wekabridge diff``."""

import shlex
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from wekabridge.cli.exits import DISAGREE
from wekabridge.cli.job import Job, Loaded
from wekabridge.cli.options import DataFile, Jars, Jobs, Math, Reading
from wekabridge.cli.output import Output, check_outputs
from wekabridge.cli.progress import LiveProgress

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from wekabridge.diff import Comparison


def diff(
    data_file: DataFile,
    *,
    job: Job,
    out: Annotated[
        Path | None,
        Option(metavar="DIR", help="Save the ARFF splits and a command that repeats the run."),
    ] = None,
    math: Math = None,
    jobs: Jobs = None,
    jars: Jars = None,
    reading: Reading,
    output: Output,
) -> None:
    """Run on both engines, and find where they part.

    It takes the arguments of run or select, demands equal bits, and exits with 1 at a difference.
    """
    import wekabridge as wb
    from wekabridge.report.blocks import Commands, Paragraph
    from wekabridge.report.comparison import comparison_blocks
    from wekabridge.report.records import comparison_record

    inputs = [data_file, *job.inputs()]
    saved = [] if out is None else [out / "data.arff", out / "test.arff", out / "repeat.sh"]
    check_outputs([output.report, *saved], inputs)
    loaded = job.load(data_file, reading)
    if loaded.job.evaluator and loaded.job.folds and not loaded.job.classifier:
        # Selection by fold: the folds are those that would test a classifier.
        loaded = replace(loaded, job=replace(loaded.job, classifier="ZeroR"))
    with LiveProgress() as progress:
        comparison = wb.diff(
            loaded.data,
            **loaded.keywords(),
            math=math,
            jobs=jobs,
            jars=jars or (),
            progress=progress,
        )
    blocks = list(comparison_blocks(comparison))
    if out is not None:
        extra = [word for jar in jars or () for word in ("--jar", str(jar.resolve()))]
        command = _save(comparison, loaded, out, ["--math", math or "portable", *extra], inputs)
        blocks += [Paragraph(f"The splits are in {out}. To repeat:"), Commands([command])]
    output.present(comparison, lambda: comparison_record(comparison), blocks)
    if not comparison.agree:
        raise Exit(DISAGREE)


def _save(
    comparison: "Comparison",
    loaded: Loaded,
    folder: Path,
    options: list[str],
    inputs: list[Path | None],
) -> str:
    """Write the data, WEKA's folds and repeat.sh, and return the command that runs it."""
    from wekabridge.api import make_pipeline
    from wekabridge.results import Evaluation
    from wekabridge_arff import Dataset, atomic_write, write

    data, job = loaded.data, loaded.job
    if job.classifier is not None:
        # This spells out a table of weights, whose file the folder would lack.
        job = replace(job, classifier=str(make_pipeline(data, job.classifier).classifier))
    files: dict[Path, tuple[Dataset, ArrayLike]] = {folder / "data.arff": (data, range(len(data)))}
    run = comparison.reference or comparison.candidate
    if loaded.test is not None:
        files[folder / "test.arff"] = loaded.test, range(len(loaded.test))
        job = replace(job, test=Path("test.arff"))
    elif isinstance(run, Evaluation):
        for number, fold in enumerate(run.folds, 1):
            files[folder / f"train-{number}.arff"] = data, fold.train_rows
            files[folder / f"test-{number}.arff"] = data, fold.test_rows
    check_outputs(files, inputs)
    for path, (source, rows) in files.items():
        write(source.take(rows), path)

    words = ["wekabridge", "diff", "data.arff", f"--class={data.class_attribute.name}"]
    command = shlex.join([*words, *job.arguments(), *options])
    with atomic_write(folder / "repeat.sh") as script:
        script.write(f'#!/bin/sh\ncd "$(dirname "$0")" && {command}\n'.encode())
    return shlex.join(["sh", str(folder / "repeat.sh")])
