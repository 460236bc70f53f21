"""The Cluster tab."""

import time
from collections.abc import Sequence

import numpy as np
from weka.clusterers import Clusterer, ClusterEvaluation
from weka.core.dataset import Instances
from weka.filters import Filter

from wekabridge.engines.weka.jvm import classes, runtime, schemes, stored
from wekabridge.errors import TrainingError
from wekabridge.java.instances import to_instances
from wekabridge.java.objects import JavaObject, floats, is_a, java, reported_as, short_name
from wekabridge.numerics import Ints
from wekabridge.results.clustering import NO_CLUSTER, ClassesToClusters, Clustering
from wekabridge.specs import PercentageSplit, Scheme, SuppliedTest
from wekabridge_arff import Attribute, Dataset


def cluster(
    data: Dataset,
    scheme: Scheme,
    ignored: Sequence[int],
    against_class: bool,
    mode: PercentageSplit | SuppliedTest | None,
) -> Clustering:
    started = time.perf_counter()
    scheme, untrained = schemes.configured(scheme, classes.CLUSTERER)
    clusterer = Clusterer(jobject=untrained)
    tested = mode.data if isinstance(mode, SuppliedTest) else data
    rows, split_model = np.arange(len(tested)), None
    with reported_as(TrainingError, f"{scheme.short_name} cannot cluster this data"):
        train = test = _shown(data, ignored, against_class)
        clusterer.build_clusterer(_without_class(train))
        model = str(clusterer)
        if isinstance(mode, SuppliedTest):
            test = _shown(tested, ignored, against_class)
        elif mode is not None:
            train, test = _split(train.jobject, mode)
            numbers = to_instances(Dataset([Attribute("row")], rows[:, None]))
            rows = floats(_split(numbers, mode)[1].jobject.attributeToDoubleArray(0)).astype(int)
            clusterer.build_clusterer(_without_class(train))
            split_model = str(clusterer)
        evaluation = _evaluated(clusterer, test)
    order, count = np.argsort(rows), int(evaluation.num_clusters)
    assignments = _assignments(evaluation)[order]
    has_density = is_a(untrained, "weka.clusterers.DensityBasedClusterer")
    names = tuple(data.names[index] for index in ignored)
    options = {"clusterer": str(scheme), "mode": str(mode or "training data")}
    options |= {"ignored": ", ".join(names)} if names else {}
    return Clustering(
        model=model,
        evaluation=evaluation.cluster_results,
        sizes=tuple(np.bincount(assignments[assignments != NO_CLUSTER], minlength=count).tolist()),
        rows=rows[order],
        assignments=assignments,
        log_likelihood=float(evaluation.log_likelihood) if has_density else None,
        classes_to_clusters=(
            _classes_to_clusters(evaluation, tested.take(rows[order]), assignments)
            if against_class
            else None
        ),
        ignored=names,
        split_model=split_model,
        seconds=time.perf_counter() - started,
        provenance=runtime.provenance(data, options, mode),
    )


def fit(data: Dataset, scheme: Scheme) -> tuple[bytes, str, int, Ints]:
    """Return a clusterer, serialised, with its text, its number of clusters and each row's."""
    scheme, untrained = schemes.configured(scheme, classes.CLUSTERER)
    clusterer, table = Clusterer(jobject=untrained), _shown(data, (), False)
    with reported_as(TrainingError, f"{scheme.short_name} cannot cluster this data"):
        clusterer.build_clusterer(table)
        content, count = stored.to_bytes(untrained), int(clusterer.number_of_clusters)
        return content, str(clusterer), count, _assignments(_evaluated(clusterer, table))


def assign(content: bytes, data: Dataset) -> Ints:
    clusterer = Clusterer(jobject=stored.from_bytes(content))
    with reported_as(TrainingError, f"{short_name(clusterer.jobject)} cannot cluster this data"):
        return _assignments(_evaluated(clusterer, _shown(data, (), False)))


def _evaluated(clusterer: Clusterer, table: Instances) -> ClusterEvaluation:
    evaluation = ClusterEvaluation()
    evaluation.set_model(clusterer)
    # The wrapper's test_model would also print the clusterer, which the Explorer leaves out.
    evaluation.jobject.evaluateClusterer(table.jobject, "", False)
    return evaluation


def _assignments(evaluation: ClusterEvaluation) -> Ints:
    return floats(evaluation.jobject.getClusterAssignments()).astype(np.int64)


def _shown(data: Dataset, ignored: Sequence[int], with_class: bool) -> Instances:
    table = Instances(to_instances(data))
    if not with_class:
        table.no_class()
    return _without(table, ignored)


def _without_class(table: Instances) -> Instances:
    if not table.has_class():
        return table
    rest = _without(table, [table.class_index])
    rest.no_class()
    return rest


def _without(table: Instances, indices: Sequence[int]) -> Instances:
    if not indices:
        return table
    remove = Filter(jobject=java("weka.filters.unsupervised.attribute.Remove")())
    remove.jobject.setAttributeIndicesArray(list(indices))
    remove.inputformat(table)
    return remove.filter(table)


def _split(instances: JavaObject, mode: PercentageSplit) -> tuple[Instances, Instances]:
    """Unlike the Classify tab, this one rounds the training part down."""
    copy, count = java("weka.core.Instances"), instances.numInstances()
    shuffled, size = copy(instances), int(count * mode.percent / 100)
    if not mode.preserve_order:
        shuffled.randomize(java("java.util.Random")(mode.seed))
    return Instances(copy(shuffled, 0, size)), Instances(copy(shuffled, size, count - size))


def _classes_to_clusters(
    evaluation: ClusterEvaluation, tested: Dataset, assignments: Ints
) -> ClassesToClusters:
    labels, actual = tested.labels, tested.column(tested.class_index)
    counts = np.zeros((len(labels), evaluation.num_clusters), dtype=np.int64)
    known = ~np.isnan(actual) & (assignments != NO_CLUSTER)
    np.add.at(counts, (actual[known].astype(np.int64), assignments[known]), 1)
    chosen = map(int, evaluation.classes_to_clusters)
    return ClassesToClusters(labels, counts, tuple(labels[i] if i >= 0 else None for i in chosen))
