"""Training one pipeline on one set of rows, and asking the result for probabilities."""

from dataclasses import dataclass

import jpype

from wekabridge.algorithms.attribute_selected.spec import AttributeSelectedClassifierSpec
from wekabridge.algorithms.catalogue import find
from wekabridge.engines.weka.jvm import schemes, selection
from wekabridge.errors import TrainingError
from wekabridge.java.objects import (
    JavaObject,
    deep_copy,
    field,
    implement,
    is_a,
    java,
    method_handle,
    reported_as,
    short_name,
)
from wekabridge.results import Provenance, Selection, Watcher, ignore_progress
from wekabridge.specs import Pipeline

ATTRIBUTE_SELECTED = AttributeSelectedClassifierSpec.class_name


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
        self._build, algorithm = None, find(pipeline.classifier)
        if algorithm and algorithm.is_ours:
            spec = algorithm.spec.from_scheme(pipeline.classifier)
            self._build, self._template = algorithm.load("from_weka", "builder")(spec), None
        else:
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
            if self._build is None:
                return self._train(deep_copy(self._template), rows, progress)
            if self._template is None:
                return Trained(self._build(rows))
            # Our classifier is no Java class, so a stand-in notes the rows that would reach it.
            outer, reaching = deep_copy(self._template), list[JavaObject]()
            interfaces = ["weka.classifiers.Classifier", "weka.core.WeightedInstancesHandler"]
            outer.setClassifier(jpype.JProxy(interfaces, {"buildClassifier": reaching.append}))
            trained = self._train(outer, rows, progress)
            outer.setClassifier(self._build(reaching[0]))
            return trained

    def _train(self, classifier: JavaObject, rows: JavaObject, progress: Watcher) -> Trained:
        if is_a(classifier, ATTRIBUTE_SELECTED) and not rows.isEmpty():
            return Trained(classifier, self._select_and_train(classifier, rows, progress))
        classifier.buildClassifier(rows)
        return Trained(classifier)

    def _select_and_train(
        self, classifier: JavaObject, rows: JavaObject, progress: Watcher
    ) -> Selection:
        evaluator, search = classifier.getEvaluator(), classifier.getSearch()
        watch = selection.watch_search(
            evaluator, search, lambda: selection.shown_to(evaluator, rows), self.detailed, progress
        )
        with watch.watching():
            classifier.buildClassifier(rows)
        finished = field(classifier, "m_AttributeSelection")
        seconds = classifier.measureSelectionTime() / 1000
        return selection.read_selection(finished, watch, seconds, self.provenance)


def distributions(classifier: JavaObject, rows: JavaObject) -> JavaObject:
    """Return a Java array of each row's probabilities, as WEKA's Evaluation asks for them."""
    unlabelled, class_index = java("weka.core.Instances")(rows), rows.classIndex()
    unlabelled.replaceAttributeAt(rows.classAttribute(), class_index)
    with reported_as(TrainingError, f"{short_name(classifier)} cannot classify this data"):
        is_batch_predictor = is_a(classifier, "weka.core.BatchPredictor")
        if is_batch_predictor and classifier.implementsMoreEfficientBatchPrediction():
            return classifier.distributionsForInstances(unlabelled)
        answers = unlabelled.stream().map(_row_predictor(classifier)).toArray()
        return java("java.util.Arrays").copyOf(answers, len(answers), jpype.JDouble[:, :].class_)


def _row_predictor(classifier: JavaObject) -> JavaObject:
    """Return a Java function from a row to its probabilities, so that Java runs the loop."""
    handles, doubles = java("java.lang.invoke.MethodHandles"), jpype.JDouble[:].class_
    predict = method_handle("weka.classifiers.Classifier", "distributionForInstance")
    # A classifier may answer every row in the same array.
    returns_object = java("java.lang.invoke.MethodType").methodType(java("java.lang.Object").class_)
    copy = handles.publicLookup().findVirtual(doubles, "clone", returns_object)
    copying = handles.filterReturnValue(predict.bindTo(classifier), copy)
    return implement("java.util.function.Function", copying)
