"""Training one pipeline on one set of rows, and asking the result for probabilities."""

from dataclasses import dataclass

import jpype

from wekabridge.algorithms.attribute_selected.spec import AttributeSelectedClassifierSpec
from wekabridge.algorithms.catalogue import find
from wekabridge.algorithms.filtered_classifier.spec import FilteredClassifierSpec
from wekabridge.engines.weka.jvm import classes, schemes, selection
from wekabridge.errors import TrainingError
from wekabridge.java.objects import (
    JavaObject,
    class_name,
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

FILTERED = FilteredClassifierSpec.class_name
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
            self._template = schemes.template(pipeline.classifier, classes.CLASSIFIER, labels)
        if pipeline.selector is not None:
            evaluator, search = selection.templates(pipeline.selector, labels)
            selecting = java(ATTRIBUTE_SELECTED)()
            selecting.setEvaluator(evaluator)
            selecting.setSearch(search)
            selecting.setClassifier(self._template)
            self._template = selecting
            self._failure = f"{short_name(evaluator)} with {self._failure}"
        for each in reversed(pipeline.filters):
            filtering = java(FILTERED)()
            filtering.setFilter(schemes.template(each, classes.FILTER, labels))
            filtering.setClassifier(self._template)
            self._template = filtering
        if pipeline.filters:
            self._failure += f", after {' and '.join(each.short_name for each in pipeline.filters)}"

    def train(self, rows: JavaObject, progress: Watcher = ignore_progress) -> Trained:
        with reported_as(TrainingError, self._failure):
            if self._build is None:
                return self._train(deep_copy(self._template), rows, progress)
            if self._template is None:
                return Trained(self._build(rows))
            # Our classifier is no Java class, so it is built afterwards and put in.
            outer, reaching = deep_copy(self._template), list[JavaObject]()
            last = _stages(outer)[-1]
            last.setClassifier(_noting(reaching))
            trained = self._train(outer, rows, progress)
            last.setClassifier(self._build(reaching[0]))
            return trained

    def _train(self, classifier: JavaObject, rows: JavaObject, progress: Watcher) -> Trained:
        *filtering, selecting = _stages(classifier) or [classifier]
        if not is_a(selecting, ATTRIBUTE_SELECTED) or rows.isEmpty():
            classifier.buildClassifier(rows)
            return Trained(classifier)
        evaluator, untrained = (
            selecting.getEvaluator(),
            deep_copy(classifier) if filtering else None,
        )

        def selection_rows() -> JavaObject:
            reaching = rows if untrained is None else _reaching(untrained, len(filtering), rows)
            return selection.shown_to(evaluator, reaching)

        watch = selection.watch_search(
            evaluator, selecting.getSearch(), selection_rows, self.detailed, progress
        )
        with watch.watching():
            classifier.buildClassifier(rows)
        finished = field(selecting, "m_AttributeSelection")
        seconds = selecting.measureSelectionTime() / 1000
        return Trained(
            classifier, selection.read_selection(finished, watch, seconds, self.provenance)
        )


def _stages(classifier: JavaObject) -> list[JavaObject]:
    """Return the filtering stages at the top of a classifier, and then any selecting one."""
    if is_a(classifier, ATTRIBUTE_SELECTED):
        return [classifier]
    is_filtering = classifier is not None and class_name(classifier) == FILTERED
    return [classifier, *_stages(classifier.getClassifier())] if is_filtering else []


def _reaching(untrained: JavaObject, depth: int, rows: JavaObject) -> JavaObject:
    """Train the first stages, and return the rows that they pass on."""
    reaching = list[JavaObject]()
    _stages(untrained)[depth - 1].setClassifier(_noting(reaching))
    untrained.buildClassifier(rows)
    return reaching[0]


def _noting(reaching: list[JavaObject]) -> JavaObject:
    """Return a stand-in for a classifier, which only notes the rows that it is to train on."""
    interfaces = ["weka.classifiers.Classifier", "weka.core.WeightedInstancesHandler"]
    anything = java("weka.core.Capabilities")(None)
    anything.enableAll()
    anything.setMinimumNumberInstances(0)
    methods = {"buildClassifier": reaching.append, "getCapabilities": lambda: anything}
    return jpype.JProxy(interfaces, methods)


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
