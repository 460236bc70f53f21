"""WeightedNaiveBayes in WEKA: its Discretize filter and its NaiveBayes, on reweighted rows.

The result is an ordinary NaiveBayes object, so its ``.model`` file opens in plain WEKA.
"""

from collections.abc import Mapping
from dataclasses import replace

import jpype

from wekabridge.arrays import Floats
from wekabridge.engines.protocol import Watcher, ignore_progress
from wekabridge.engines.weka.jvm.instances import to_dataset
from wekabridge.engines.weka.jvm.java import JavaObject, field, floats, java, reported_as, set_field
from wekabridge.engines.weka.jvm.training import Trained, Trainer
from wekabridge.errors import SpecError, TrainingError
from wekabridge.results import Provenance
from wekabridge.specs import NaiveBayesSpec, Pipeline, Scheme, WeightedSpec
from wekabridge.weighting.rows import weigh

_DISCRETIZE = "weka.filters.supervised.attribute.Discretize"


def trainer_for(
    pipeline: Pipeline, labels: tuple[str, ...], provenance: Provenance, detailed: bool = False
) -> Trainer:
    kind = WeightedTrainer if WeightedSpec.describes(pipeline.classifier) else Trainer
    return kind(pipeline, labels, provenance, detailed)


class WeightedTrainer(Trainer):
    def __init__(
        self, pipeline: Pipeline, labels: tuple[str, ...], provenance: Provenance, detailed: bool
    ) -> None:
        self._spec = WeightedSpec.from_scheme(pipeline.classifier)
        if self._spec.unsmoothed:
            raise SpecError(
                "WEKA's NaiveBayes always smooths its counts, so WeightedNaiveBayes -U "
                "(unsmoothed) needs the native engine."
            )
        self._selects = pipeline.selector is not None
        plain = replace(pipeline, classifier=Scheme(NaiveBayesSpec.class_name))
        super().__init__(plain, labels, provenance, detailed)

    def train(self, rows: JavaObject, progress: Watcher = ignore_progress) -> Trained:
        with reported_as(TrainingError, "WeightedNaiveBayes cannot be trained on this data"):
            if not self._selects:
                return Trained(self._build(rows))
            # The selection sees the rows as they are, and the weights only what it selects.
            trained = super().train(rows, progress)
            reduced = field(trained.classifier, "m_AttributeSelection").reduceDimensionality(rows)
            trained.classifier.setClassifier(self._build(reduced))
            return trained

    def _build(self, rows: JavaObject) -> JavaObject:
        classifier = java(NaiveBayesSpec.class_name)()
        classifier.getCapabilities().testWithFail(rows)
        rows = java("weka.core.Instances")(rows)
        rows.deleteWithMissingClass()
        weights, cuts = weigh(to_dataset(rows), self._spec.table, lambda: _supervised_cuts(rows))
        for index, weight in enumerate(weights.tolist()):
            rows.instance(index).setWeight(weight)
        if self._spec.normal or not cuts:
            classifier.buildClassifier(rows)
            return classifier
        binning = _filter_at(cuts, rows)
        classifier.buildClassifier(java("weka.filters.Filter").useFilter(rows, binning))
        # This is the state in which NaiveBayes -D ends, except that the cuts are given.
        classifier.setUseSupervisedDiscretization(True)
        set_field(classifier, "m_Disc", binning)
        return classifier


def _supervised_cuts(rows: JavaObject) -> dict[int, Floats]:
    discretize = java(_DISCRETIZE)()
    discretize.setInputFormat(rows)
    java("weka.filters.Filter").useFilter(rows, discretize)
    numeric = (index for index in range(rows.numAttributes()) if rows.attribute(index).isNumeric())
    return {index: floats(discretize.getCutPoints(index) or []) for index in numeric}


def _filter_at(cuts: Mapping[int, Floats], rows: JavaObject) -> JavaObject:
    """Return a Discretize filter that has learned these cuts, for which it has no setter."""
    discretize = java(_DISCRETIZE)()
    # Bins named by their ends would clash when an expert's cuts agree to six decimals.
    discretize.setUseBinNumbers(True)
    discretize.setInputFormat(rows)
    points = {index: jpype.JDouble[:](own) for index, own in cuts.items() if len(own)}
    by_attribute = [points.get(index) for index in range(rows.numAttributes())]
    set_field(discretize, "m_CutPoints", jpype.JDouble[:, :](by_attribute))
    declare_bins = discretize.getClass().getDeclaredMethod("setOutputFormat")
    declare_bins.setAccessible(True)
    declare_bins.invoke(discretize)
    return discretize
