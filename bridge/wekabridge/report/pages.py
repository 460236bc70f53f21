"""The HTML report of each kind of result."""

from collections.abc import Iterator
from os import PathLike
from typing import TypeAlias

from wekabridge.datasets import load_wisconsin
from wekabridge.diff import Comparison
from wekabridge.engines.provenance import installed_version
from wekabridge.report.blocks import Block, Commands, Facts, Heading
from wekabridge.report.comparison import comparison_blocks
from wekabridge.report.evaluation import evaluation_blocks, model_blocks
from wekabridge.report.experiment import experiment_blocks, experiment_facts
from wekabridge.report.exploring import association_blocks, clustering_blocks
from wekabridge.report.html import write_page
from wekabridge.report.provenance import ingredients, timed
from wekabridge.report.selection import by_fold_blocks, selection_blocks
from wekabridge.report.stability import stability_blocks
from wekabridge.report.titles import few, job_title, on_data, schemes_title
from wekabridge.report.verification import provenance_of, verification_blocks
from wekabridge.report.weighted_paper import weighted_blocks
from wekabridge.report.wrapper_paper import reproduction_blocks
from wekabridge.results import Evaluation, Model, Provenance, Regression, Selection
from wekabridge.results.associations import Associations
from wekabridge.results.clustering import Clustering
from wekabridge.specs import Scheme
from wekabridge.studies.compare.result import Experiment
from wekabridge.studies.stability.result import Stability
from wekabridge.studies.verify.verification import Verification
from wekabridge.studies.weighted import WeightedReproduction
from wekabridge.studies.wrapper import Reproduction

Reportable: TypeAlias = (
    Evaluation
    | Regression
    | Model
    | Selection
    | tuple[Selection, ...]
    | Comparison
    | Reproduction
    | WeightedReproduction
    | Stability
    | Verification
    | Experiment
    | Clustering
    | Associations
)


def write_report(
    result: Reportable, path: str | PathLike[str], *, command: str | None = None
) -> None:
    """Write a result as one web page, with its tables, its plots and what a repeat needs.

    The page needs no other file. It draws a model's tree, if the result has one.

    Parameters
    ----------
    result
        What :func:`run`, :func:`fit`, :func:`select`, :func:`cluster`, :func:`associate`,
        :func:`diff`, :func:`verify`, :func:`compare` or a study returned.
    path
        The HTML file to write. An existing one is replaced.
    command
        A command line to show under "To repeat this run".

    Examples
    --------
    >>> import wekabridge as wb
    >>> result = wb.run(wb.load_wisconsin(), classifier="J48", keep_model=True)
    >>> wb.write_report(result, "tree.html")
    """
    write_page(path, *page_of(result, command))


def page_of(result: Reportable, command: str | None) -> tuple[str, list[Block]]:
    """Return the title and the contents of a result's page."""
    title, blocks, facts = _contents(result)
    repeat = [] if command is None else [Commands([command])]
    return title, [*blocks, Heading("To repeat this run"), *repeat, facts]


def _contents(result: Reportable) -> tuple[str, Iterator[Block], Facts]:
    match result:
        case Model():
            title = f"Model of {job_title(result.provenance)}"
            return title, model_blocks(result), ingredients(result.provenance)
        case Evaluation() | Regression():
            title = job_title(result.provenance)
            return title, evaluation_blocks(result), ingredients(result.provenance)
        case Clustering():
            title = f"Clustering: {job_title(result.provenance)}"
            return title, clustering_blocks(result), ingredients(result.provenance)
        case Associations():
            title = f"Association rules: {job_title(result.provenance)}"
            return title, association_blocks(result), ingredients(result.provenance)
        case Selection():
            title = f"Attribute selection: {job_title(result.provenance)}"
            return title, selection_blocks(result), ingredients(result.provenance)
        case (Selection() as first, *_):
            title = f"Attribute selection by fold: {job_title(first.provenance)}"
            return title, by_fold_blocks(result), ingredients(first.provenance, digests=False)
        case Verification():
            run = provenance_of(result.result)
            title = f"Check of a published result: {job_title(run)}"
            return title, verification_blocks(result, in_full=True), ingredients(run)
        case Comparison():
            runs = [timed(run)[0] for run in (result.reference, result.candidate) if run]
            by_fold = isinstance(result.reference or result.candidate, tuple)
            title = f"WEKA against {result.candidate_name}: {job_title(runs[0])}"
            return title, comparison_blocks(result), ingredients(*runs, digests=not by_fold)
        case Reproduction():
            runs = [partitions[0].holdout.provenance for partitions in result.runs.values()]
            title = f"The wrapper paper: {schemes_title(runs[0].options)} on the Wisconsin data"
            hashes = {"Hash of the data": load_wisconsin().drop_missing().digest}
            return title, reproduction_blocks(result), _with_hashes(runs, hashes)
        case WeightedReproduction():
            runs = [each.evaluations[0].provenance for each in result.scores.values()]
            title = "Weighted Naive Bayes on the Wisconsin data"
            hashes = {
                "Hash of the data": load_wisconsin().digest,
                "Hash of the coded data": result.plain.provenance.digests["train"],
            }
            return title, weighted_blocks(result), _with_hashes(runs, hashes)
        case Experiment():
            names = [Scheme.parse(each).short_name for each in result.classifiers]
            title = f"Comparison of {few(names, 'classifiers')}{on_data(*result.data)}"
            return title, experiment_blocks(result), experiment_facts(result)
        case Stability():
            facts = [
                ("Version", f"wekabridge {installed_version('wekabridge')}"),
                ("Hash of the data", result.design.data.digest),
            ]
            title = f"Stability of {schemes_title(result.design.settings())}{on_data(result.data)}"
            return title, stability_blocks(result), Facts(facts)
    raise TypeError(f"There is no report for a {type(result).__name__}.")


def _with_hashes(runs: list[Provenance], hashes: dict[str, str]) -> Facts:
    return Facts([*ingredients(*runs, digests=False).items, *hashes.items()])
