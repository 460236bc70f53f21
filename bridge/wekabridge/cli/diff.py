"""``wekabridge diff``."""

import os
import shlex
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Exit, Option

from wekabridge.cli.exits import DISAGREE
from wekabridge.cli.job import Job, Loaded
from wekabridge.cli.options import DataFile, Jars, Jobs, Math, Reading, Release, all_jars
from wekabridge.cli.output import Output
from wekabridge.cli.progress import LiveProgress

if TYPE_CHECKING:
    from wekabridge.diff import Comparison
    from wekabridge_arff import Dataset

_SCRIPTS = ("repeat.sh", "repeat.cmd")


def diff(
    data_file: DataFile,
    *,
    job: Job,
    out: Annotated[
        Path | None,
        Option(metavar="DIR", help="Save the ARFF splits and a command that repeats the run."),
    ] = None,
    math: Math = None,
    native_math: Annotated[
        Literal["x86", "portable"] | None,
        Option(help="Give the native engine another math, to see what depends on rounding."),
    ] = None,
    jobs: Jobs = None,
    jars: Jars = None,
    weka: Release = None,
    reading: Reading,
    output: Output,
) -> None:
    """Run on both engines, and find the first difference.

    It takes the arguments of run or select. The exit status is 1 if any number differs in any bit.
    To test a port of your own, use wekabridge.diff in Python.
    """
    import wekabridge as wb
    from wekabridge.report.blocks import Commands, Paragraph
    from wekabridge.report.comparison import comparison_blocks
    from wekabridge.report.records import comparison_record
    from wekabridge.specs import exact_math
    from wekabridge_arff.outputs import check_outputs

    jars = all_jars(jars, weka)
    loaded = job.load(data_file, reading, jars, math)
    saved = [] if out is None else [out / name for name in (*_arff_names(loaded), *_SCRIPTS)]
    check_outputs([output.report, *saved], loaded.inputs)
    with LiveProgress() as progress:
        comparison = wb.diff(
            loaded.data,
            **loaded.keywords(),
            math=math,
            native_math=native_math,
            jobs=jobs,
            jars=jars,
            progress=progress,
        )
    blocks = list(comparison_blocks(comparison))
    if out is not None:
        options = ["--math", exact_math(math)]
        options += ["--native-math", native_math] if native_math else []
        options += [word for jar in jars for word in ("--jar", str(jar.resolve()))]
        command = _save(comparison, loaded, out, options)
        blocks += [Paragraph(f"The splits are in {out}. To repeat:"), Commands([command])]
    record = comparison_record(comparison)
    if loaded.logged is not None and loaded.logged.replay.filters:
        record["replayed"] = loaded.logged.replay.filters
    output.present(comparison, lambda: record, blocks, loaded.preface())
    if not comparison.agree:
        raise Exit(DISAGREE)


def _arff_names(loaded: Loaded) -> list[str]:
    """Return the names under which to save :func:`_parts`, which are known before the run."""
    job = loaded.job
    if job.test is not None:
        return ["data.arff", "test.arff"]
    if job.classifier is None:
        count, parts = job.folds or 0, ["train"]
    else:
        count, parts = job.folds or (10 if job.split is None else 1), ["train", "test"]
    numbers = range(1, min(count, len(loaded.data)) + 1)
    return ["data.arff", *(f"{part}-{number}.arff" for number in numbers for part in parts)]


def _parts(comparison: "Comparison", loaded: Loaded) -> Iterator["Dataset"]:
    """Yield the data, and then the test data or WEKA's folds."""
    from wekabridge.api import make_mode, open_engine
    from wekabridge.results import Tested

    data, job, run = loaded.data, loaded.job, comparison.reference or comparison.candidate
    yield data
    if loaded.test is not None:
        yield loaded.test
    elif isinstance(run, Tested):
        for fold in run.folds:
            yield from map(data.take, (fold.train_rows, fold.test_rows))
    elif job.folds is not None:
        mode = make_mode(data, folds=job.folds, seed=1 if job.seed is None else job.seed)
        yield from map(data.take, open_engine().training_rows(data, mode))


def _save(comparison: "Comparison", loaded: Loaded, folder: Path, options: list[str]) -> str:
    """Write the ARFF files and both scripts, and return the command that repeats the run."""
    from wekabridge.api import make_pipeline
    from wekabridge.api.costs import cost_matrix, costs_text
    from wekabridge_arff import atomic_write, write
    from wekabridge_arff.outputs import all_or_none
    from wekabridge_arff.shell import for_cmd, typed

    data, job = loaded.data, loaded.job
    if job.classifier is not None:
        # This spells out a table of weights, whose file the folder would lack.
        job = replace(job, classifier=str(make_pipeline(data, job.classifier).classifier))
    if (costs := cost_matrix(job.costs, data)) is not None:
        job = replace(job, costs=costs_text(costs))
    if job.test is not None:
        job = replace(job, test=Path("test.arff"))
    words = ["wekabridge", "diff", "data.arff", f"--class={data.class_attribute.name}"]
    words += [*job.arguments(), *options]
    # A batch file is read in the console's code page, and needs its percent signs doubled.
    batch = "@chcp 65001 >nul", '@pushd "%~dp0"', f"@{for_cmd(words).replace('%', '%%')}"
    scripts = (
        f'#!/bin/sh\ncd "$(dirname "$0")" && {shlex.join(words)}\n',
        "\r\n".join([*batch, "@popd & exit /b %errorlevel%", ""]),
    )
    with all_or_none():
        for name, part in zip(_arff_names(loaded), _parts(comparison, loaded), strict=True):
            write(part, folder / name)
        for name, text in zip(_SCRIPTS, scripts, strict=True):
            with atomic_write(folder / name) as script:
                script.write(text.encode())
    posix, windows = (str(folder / name) for name in _SCRIPTS)
    return typed(windows) if os.name == "nt" else typed("sh", posix)
