"""The HTML report of each kind of result."""

from collections.abc import Iterator
from os import PathLike
from typing import TypeAlias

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
from wekabridge.report.verification import provenance_of, verification_blocks
from wekabridge.report.weighted_paper import weighted_blocks
from wekabridge.report.wrapper_paper import reproduction_blocks
from wekabridge.results import Evaluation, Model, Regression, Selection
from wekabridge.results.associations import Associations
from wekabridge.results.clustering import Clustering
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
    """Write a self-contained HTML page: tables, plots, and what is needed to repeat the run."""
    title, blocks, facts = _contents(result)
    repeat = [] if command is None else [Commands([command])]
    write_page(path, title, [*blocks, Heading("To repeat this run"), *repeat, facts])


def _contents(result: Reportable) -> tuple[str, Iterator[Block], Facts]:
    match result:
        case Model():
            return "Model", model_blocks(result), ingredients(result.provenance)
        case Evaluation() | Regression():
            return "Evaluation", evaluation_blocks(result), ingredients(result.provenance)
        case Clustering():
            return "Clustering", clustering_blocks(result), ingredients(result.provenance)
        case Associations():
            return "Association rules", association_blocks(result), ingredients(result.provenance)
        case Selection():
            return "Attribute selection", selection_blocks(result), ingredients(result.provenance)
        case (Selection() as first, *_):
            title = "Attribute selection by fold"
            return title, by_fold_blocks(result), ingredients(first.provenance, digests=False)
        case Verification():
            facts_of_run = ingredients(provenance_of(result.result), digests=False)
            return "Check of a published result", verification_blocks(result), facts_of_run
        case Comparison():
            runs = (timed(run)[0] for run in (result.reference, result.candidate) if run)
            by_fold = isinstance(result.reference or result.candidate, tuple)
            title = f"WEKA against {result.candidate_name}"
            return title, comparison_blocks(result), ingredients(*runs, digests=not by_fold)
        case Reproduction():
            runs = (partitions[0].holdout.provenance for partitions in result.runs.values())
            title = "Wrapper and Naive Bayes on the Wisconsin data"
            return title, reproduction_blocks(result), ingredients(*runs, digests=False)
        case WeightedReproduction():
            runs = (each.evaluations[0].provenance for each in result.scores.values())
            title = "Weighted Naive Bayes on the Wisconsin data"
            return title, weighted_blocks(result), ingredients(*runs, digests=False)
        case Experiment():
            return "Comparison of classifiers", experiment_blocks(result), experiment_facts(result)
        case Stability():
            facts = [
                ("Version", f"wekabridge {installed_version('wekabridge')}"),
                ("Hash of the data", result.design.data.digest),
            ]
            return "Stability over many splits", stability_blocks(result), Facts(facts)
    raise TypeError(f"There is no report for a {type(result).__name__}.")
