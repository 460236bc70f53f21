"""Results as the objects that ``--json`` prints."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, TypeAlias

from wekabridge.report.provenance import timed
from wekabridge.results import DataFacts, Evaluation, Provenance, Regression, Selection

if TYPE_CHECKING:
    from wekabridge.diff import Comparison
    from wekabridge.studies.stability.result import Stability

Record: TypeAlias = dict[str, Any]


def named_data(name: str, rows: int, class_name: str, class_kind: str) -> Record:
    return {"name": name, "rows": rows, "class": class_name, "class_type": class_kind}


def about(data: DataFacts | None) -> Record:
    """Return the keys in which every result names its data."""
    if data is None:
        return {"data": None, "notes": ()}
    named = named_data(data.name, data.rows, data.class_name, data.class_kind)
    return {"data": named, "notes": data.notes}


def origin(provenance: Provenance) -> Record:
    how = {name: value for name, value in vars(provenance).items() if name != "data"}
    return {"provenance": how, **about(provenance.data)}


def selection_record(selection: Selection) -> Record:
    return {
        "selected": selection.selected,
        "merit": selection.merit,
        "trace": [{"subset": step.subset, "merit": step.merit} for step in selection.trace],
        "ranking": [{"attribute": name, "score": score} for name, score in selection.ranking],
        "seconds": selection.seconds,
        **origin(selection.provenance),
    }


def by_fold_record(selections: Sequence[Selection]) -> Record:
    return {
        "folds": list(map(selection_record, selections)),
        **about(selections[0].provenance.data),
    }


def _class_measures(evaluation: Evaluation) -> Record:
    return {
        "labels": evaluation.labels,
        "confusion": [
            [int(cell) if cell.is_integer() else cell for cell in row]
            for row in evaluation.confusion.tolist()
        ],
        "accuracy": evaluation.accuracy,
        "summary": evaluation.summary,
        "by_class": dict(zip(evaluation.labels, evaluation.by_class, strict=True)),
        "weighted_average": evaluation.weighted_average,
    }


def evaluation_record(evaluation: Evaluation | Regression) -> Record:
    record: Record = (
        _class_measures(evaluation)
        if isinstance(evaluation, Evaluation)
        else {"summary": evaluation.summary}
    )
    record |= {"seconds": evaluation.seconds, **origin(evaluation.provenance)}
    if evaluation.model is not None:
        record["model"] = evaluation.model.text
    if evaluation.selection is not None:
        return record | {"selected": evaluation.selection.selected}
    by_fold = [fold.selection.selected for fold in evaluation.folds if fold.selection]
    return record | ({"selected_by_fold": by_fold} if by_fold else {})


def comparison_record(comparison: "Comparison") -> Record:
    rows = comparison.rows
    runs = [timed(run) for run in (comparison.reference, comparison.candidate) if run]
    return {
        "agree": comparison.agree,
        "first_difference": comparison.first_difference,
        "stages": [asdict(check) for check in comparison.checks],
        "rows": None
        if rows is None
        else {
            "tested": rows.tested,
            "differing": len(rows),
            "changed_labels": rows.changed_labels,
            "largest_gap": rows.largest_gap,
        },
        "seconds": {run.engine: seconds for run, seconds in runs},
        "math": {run.engine: run.math for run, _ in runs},
        **about(runs[0][0].data if runs else None),
    }


def stability_record(study: "Stability") -> Record:
    return {
        **about(study.data),
        "settings": study.design.settings(),
        "positive": study.positive,
        "summary": study.spreads,
        "claim": None
        if study.claim is None
        else {
            "percent": float(study.claim),
            "reached": study.reaching(study.claim),
            "share": study.claim_share,
        },
        "gain": study.gain,
        "stability_index": study.stability_index,
        "attributes": study.attribute_shares,
        "subsets": [{"subset": names, "splits": n} for names, n in study.subset_counts.items()],
        "agree": study.agree,
        "confirmed": [
            {"seed": seed, **comparison_record(comparison)}
            for seed, comparison in study.confirmations.items()
        ],
        "seconds": study.seconds,
        "splits": [
            vars(split) | {name: values[index] for name, values in study.measures.items()}
            for index, split in enumerate(study.splits)
        ],
    }
