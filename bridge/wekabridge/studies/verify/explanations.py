"""What would explain a mismatch, in sentences."""

from collections.abc import Iterator
from itertools import zip_longest

from wekabridge import api
from wekabridge.results import Evaluation
from wekabridge.results.clustering import Clustering
from wekabridge.studies.verify.printed import plain
from wekabridge.studies.verify.relation import other_filters
from wekabridge.studies.verify.source import shape_problems
from wekabridge.studies.verify.trials import Trial, stages
from wekabridge_arff import Dataset


def explain(trial: Trial, source: Dataset) -> Iterator[str]:
    record, data = trial.record, trial.replay.data
    problems = [*shape_problems(record, data, trial.replay.test), *_class_counts(trial)]
    yield from problems
    if record.instances != len(data) and record.instances == len(data.drop_missing()):
        yield "Without its rows that have missing values, the data would have the log's count."
    yield from other_filters(record.relation, source.relation)
    names = [difference.figure for difference in trial.check.differences]
    if all("Cost" in name for name in names):
        yield "Only the costs differ, and a log rounds its cost matrix. Give it with --costs."
    elif len(names) <= 2 and trial.check.compared >= 20:
        yield "Nearly every figure agrees, so check the record for a slip in copying."
    elif not problems:
        yield from _model(trial)
    if record.old_release or (not problems and len(names) > 2):
        yield _release(trial)


def _release(trial: Trial) -> str:
    ran = f"WEKA {trial.weka_release}" if trial.weka_release else "the native engine"
    if old := trial.record.old_release:
        return (
            f"The log has the layout of WEKA {old}, and this run used {ran}. Some schemes and "
            f"filters have changed since. A release as old as {old} cannot run here, so try the "
            "log's settings in that release's own Explorer."
        )
    instead = " in place of --engine native" * (trial.options.get("engine") == "native")
    return (
        f"The record does not name its release of WEKA, and this run used {ran}. To try another, "
        f"give --weka JAR{instead}, where JAR is that release's weka.jar."
    )


def _class_counts(trial: Trial) -> Iterator[str]:
    """Compare the tested rows of each class, which a seed changes only in a split."""
    printed, result = trial.record.printed, trial.result
    if not isinstance(result, Evaluation) or len(printed.class_totals) != len(result.labels):
        return
    counts = zip(printed.labels, printed.class_totals, result.confusion.sum(axis=1), strict=True)
    differing = [
        f"{label} has {logged:g} in the log and {ours:g} here"
        for label, logged, ours in counts
        if abs(logged - ours) > 0.005 * len(printed.labels)
    ]
    if differing:
        cause = "the split's seed or the rows' order" if trial.record.split else "the data"
        yield f"The tested rows are not the same, so {cause} differs: {'; '.join(differing)}."


def _model(trial: Trial) -> Iterator[str]:
    record = trial.record
    if not record.model.strip() or record.tab == "Select attributes":
        return
    if isinstance(trial.result, Clustering):
        text = trial.result.model
    else:
        text = api.fit(trial.replay.data, **stages(record), **trial.options).text or ""
    logged, ours = (list(filter(None, map(plain, t.splitlines()))) for t in (record.model, text))
    if logged == ours and record.is_shuffled:
        yield (
            "The model of all the data is the same as the log's, so the data and the options "
            "are probably right, and the folds or the split differ. Another seed, or the same "
            "rows in another order, would do that."
        )
    elif ours and logged != ours:
        pairs = zip_longest(logged, ours, fillvalue="")
        theirs, mine = next(pair for pair in pairs if pair[0] != pair[1])
        yield (
            "The model of all the data differs too, which points to other values in the data or "
            f"another release. Where the log first has {theirs!r}, ours has {mine!r}."
        )
