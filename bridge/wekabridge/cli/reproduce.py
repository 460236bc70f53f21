"""``wekabridge reproduce``."""

from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, BadParameter, Exit, Option

from wekabridge.cli.exits import DISAGREE
from wekabridge.cli.options import Jobs, Math, Search, SplitSeed, scheme_files
from wekabridge.cli.output import Output
from wekabridge.cli.progress import LiveProgress


def reproduce(
    paper: Annotated[
        Literal["wrapper", "weighted"],
        Argument(
            metavar="PAPER",
            help="wrapper selects attributes, and weighted is Weighted Naive Bayes.",
        ),
    ] = "wrapper",
    *,
    engine: Annotated[
        Literal["both", "weka", "native"], Option(help="With both, they are compared.")
    ] = "both",
    seed: SplitSeed = 1,
    out: Annotated[
        Path | None,
        Option(metavar="DIR", help="Where the ARFF splits go. [default: the user's cache]"),
    ] = None,
    evaluator: Annotated[
        str | None, Option(metavar="SPEC", help="An evaluator in place of the paper's.")
    ] = None,
    search: Search = None,
    math: Math = None,
    jobs: Jobs = None,
    output: Output,
) -> None:
    """Rerun a breast-cancer paper on both engines. Its data is bundled."""
    from wekabridge.studies import wrapper
    from wekabridge_arff.outputs import check_outputs

    splits = [f"{part}-{n}" for n in wrapper.PUBLISHED_ATTRIBUTES for part in ("train", "test")]
    names = ["coded", "full"] if paper == "weighted" else splits
    saved = [] if out is None else [out / f"{name}.arff" for name in names]
    check_outputs([output.report, *saved], scheme_files(evaluator, search))
    if paper == "weighted":
        if evaluator or search:
            raise BadParameter("--evaluator and --search belong to the wrapper paper.")
        _show_weighted(output, engine=engine, seed=seed, out=out, math=math, jobs=jobs)
        return

    from wekabridge.report.wrapper_paper import closing_blocks, reproduction_record, result_blocks

    progress = LiveProgress()

    def preview(first: wrapper.Reproduction) -> None:
        with progress.paused():
            output.preview(result_blocks(first))

    with progress:
        result = wrapper.reproduce(
            engine=engine,
            seed=seed,
            out=out,
            evaluator=evaluator or wrapper.EVALUATOR,
            search=search or wrapper.SEARCH,
            math=math,
            jobs=jobs,
            progress=progress,
            preview=preview,
        )
    output.present(result, lambda: reproduction_record(result), closing_blocks(result))
    if result.agree is False:
        raise Exit(DISAGREE)


def _show_weighted(output: Output, **settings: Any) -> None:
    from wekabridge.report.weighted_paper import weighted_blocks, weighted_record
    from wekabridge.studies.weighted import reproduce_weighted

    with LiveProgress() as progress:
        result = reproduce_weighted(**settings, progress=progress)
    output.present(result, lambda: weighted_record(result), weighted_blocks(result))
    if result.agree is False:
        raise Exit(DISAGREE)
