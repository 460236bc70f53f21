"""Training one pipeline on one set of rows, and asking the result for probabilities."""

from dataclasses import dataclass

import jpype

from wekabridge.engines.protocol import Watcher, ignore_progress
from wekabridge.engines.weka.jvm import schemes, selection
from wekabridge.engines.weka.jvm.java import (
    JavaObject,
    deep_copy,
    field,
    is_a,
    java,
    reported_as,
    short_name,
)
from wekabridge.engines.weka.jvm.searches import watch_search
from wekabridge.errors import TrainingError
from wekabridge.results import Provenance, Selection
from wekabridge.specs import Pipeline

ATTRIBUTE_SELECTED = "weka.classifiers.meta.AttributeSelectedClassifier"


@dataclass(frozen=True)
class Trained:
    classifier: JavaObject
    selection: Selection | None = None


class Trainer:
    """Trains fresh copies of an expanded pipeline, from any number of threads."""

    def __init__(
        self,
        pipeline: Pipeline,
        labels: tuple[str, ...],
        provenance: Provenance,
        detailed: bool = False,
    ) -> None:
        self.provenance, self.detailed = provenance, detailed
        self._failure = f"{pipeline.classifier.short_name} cannot be trained on this data"
        self._template = schemes.template(pipeline.classifier, schemes.CLASSIFIER, labels)
        if pipeline.selector is not None:
            evaluator, search = selection.templates(pipeline.selector, labels)
            selecting = java(ATTRIBUTE_SELECTED)()
            selecting.setEvaluator(evaluator)
            selecting.setSearch(search)
            selecting.setClassifier(self._template)
            self._template = selecting
            self._failure = f"{short_name(evaluator)} with {self._failure}"

    def train(self, rows: JavaObject, progress: Watcher = ignore_progress) -> Trained:
        with reported_as(TrainingError, self._failure):
            classifier = deep_copy(self._template)
            if is_a(classifier, ATTRIBUTE_SELECTED) and not rows.isEmpty():
                return Trained(classifier, self._select_and_train(classifier, rows, progress))
            classifier.buildClassifier(rows)
            return Trained(classifier)

    def _select_and_train(
        self, classifier: JavaObject, rows: JavaObject, progress: Watcher
    ) -> Selection:
        evaluator, search = classifier.getEvaluator(), classifier.getSearch()
        watch = watch_search(
            evaluator, search, lambda: _selection_rows(evaluator, rows), self.detailed, progress
        )
        with watch.watching():
            classifier.buildClassifier(rows)
        finished = field(classifier, "m_AttributeSelection")
        seconds = classifier.measureSelectionTime() / 1000
        return selection.read_selection(finished, watch, seconds, self.provenance)


def distributions(classifier: JavaObject, rows: JavaObject) -> JavaObject:
    """Return a Java array of each row's probabilities, from a classifier shown no classes."""
    unlabelled, class_index = java("weka.core.Instances")(rows), rows.classIndex()
    unlabelled.replaceAttributeAt(rows.classAttribute(), class_index)
    with reported_as(TrainingError, f"{short_name(classifier)} cannot classify this data"):
        if is_a(classifier, "weka.core.BatchPredictor") and not rows.isEmpty():
            return classifier.distributionsForInstances(unlabelled)
        return jpype.JDouble[:, :](list(map(classifier.distributionForInstance, unlabelled)))


def _selection_rows(evaluator: JavaObject, rows: JavaObject) -> JavaObject:
    """Return the rows that AttributeSelectedClassifier shows its evaluator."""
    if rows.allInstanceWeightsIdentical() or is_a(evaluator, "weka.core.WeightedInstancesHandler"):
        return java("weka.core.Instances")(rows)
    random = java("java.util.Random")(1)
    for _ in range(10):
        random.nextDouble()
    return rows.resampleWithWeights(random)
