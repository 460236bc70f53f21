"""Attribute selection by WEKA's AttributeSelection."""

import math
import time
from collections.abc import Callable
from contextlib import suppress

from wekabridge.algorithms.attribute_selected.from_weka import transforms
from wekabridge.algorithms.catalogue import find
from wekabridge.algorithms.ranker.spec import check_pairing
from wekabridge.engines.weka.jvm import classes, schemes
from wekabridge.errors import TrainingError
from wekabridge.java.instances import attribute_names
from wekabridge.java.objects import (
    JavaObject,
    class_name,
    field,
    is_a,
    java,
    reported_as,
    short_name,
)
from wekabridge.java.search_watch import SearchWatch
from wekabridge.results import Provenance, Selection, Step, Watcher
from wekabridge.specs import Scheme, Selector


def templates(selector: Selector, labels: tuple[str, ...]) -> tuple[JavaObject, JavaObject]:
    """Return the untrained evaluator and search, if they suit each other."""
    evaluator = schemes.template(selector.evaluator, classes.EVALUATOR, labels)
    search = schemes.template(selector.search, classes.SEARCH, labels)
    scores_subsets = is_a(evaluator, "weka.attributeSelection.SubsetEvaluator")
    if scores_subsets or is_a(evaluator, "weka.attributeSelection.AttributeEvaluator"):
        ranks = is_a(search, "weka.attributeSelection.Ranker")
        names = short_name(evaluator), short_name(search)
        check_pairing(*names, scores_subsets=scores_subsets, ranks=ranks)
    return evaluator, search


def watch_search(
    evaluator: JavaObject,
    search: JavaObject,
    rows: Callable[[], JavaObject],
    detailed: bool,
    progress: Watcher,
) -> SearchWatch:
    watch, algorithm = SearchWatch, find(Scheme(class_name(search)))
    if algorithm and is_a(evaluator, "weka.attributeSelection.SubsetEvaluator"):
        watch = algorithm.load("from_weka", "Watch")
    return watch(evaluator, search, rows, detailed, progress)


def select(
    rows: JavaObject,
    untrained: tuple[JavaObject, JavaObject],
    provenance: Provenance,
    detailed: bool,
    progress: Watcher,
) -> Selection:
    evaluator, search = untrained
    selection = java("weka.attributeSelection.AttributeSelection")()
    selection.setEvaluator(evaluator)
    selection.setSearch(search)
    watch = watch_search(
        evaluator, search, lambda: java("weka.core.Instances")(rows), detailed, progress
    )
    with reported_as(TrainingError, f"{short_name(evaluator)} cannot select on this data"):
        with watch.watching():
            started = time.perf_counter()
            selection.SelectAttributes(java("weka.core.Instances")(rows))
            seconds = time.perf_counter() - started
        return read_selection(selection, watch, seconds, provenance)


def shown_to(evaluator: JavaObject, rows: JavaObject) -> JavaObject:
    """Return the rows that AttributeSelectedClassifier shows its evaluator."""
    if rows.allInstanceWeightsIdentical() or is_a(evaluator, "weka.core.WeightedInstancesHandler"):
        return java("weka.core.Instances")(rows)
    random = java("java.util.Random")(1)
    for _ in range(10):
        random.nextDouble()
    with reported_as(TrainingError, "Selection cannot sample these rows by their weights"):
        return rows.resampleWithWeights(random)


def weighted_sample(evaluator: JavaObject, rows: JavaObject) -> JavaObject:
    """Like :func:`shown_to`. Equal weights become 1 for an evaluator that takes no others."""
    rows = shown_to(evaluator, rows)
    if rows.allInstanceWeightsIdentical() and not evaluator.getCapabilities().test(rows):
        for row in rows:
            row.setWeight(1.0)
    return rows


def read_selection(
    selection: JavaObject, watch: SearchWatch, seconds: float, provenance: Provenance
) -> Selection:
    """Describe a finished AttributeSelection."""
    header = field(selection, "m_trainInstances")
    names, class_index = attribute_names(header), header.classIndex()
    chosen = tuple(int(index) for index in selection.selectedAttributes() if index != class_index)
    ranks = bool(field(selection, "m_doRank"))
    ranking = selection.rankedAttributes() if ranks else ()
    trace = watch.trace(selection)
    return Selection(
        selected=tuple(names[index] for index in chosen),
        indices=() if transforms(selection) else chosen,
        merit=math.nan if ranks else _best_merit(watch.search),
        trace=tuple(Step(tuple([names[i] for i in subset]), trace[subset]) for subset in trace),
        ranking=tuple((names[int(index)], float(score)) for index, score in ranking),
        seconds=seconds,
        provenance=provenance,
    )


def _best_merit(search: JavaObject) -> float:
    # No interface offers the merit, but most searches keep it under this name.
    with suppress(AttributeError):
        return float(field(search, "m_bestMerit"))
    return math.nan
