"""filter, cluster and associate, against WEKA's own classes reading an ARFF file."""

import re
import sys

import numpy as np
import pytest

import wekabridge as wb
from plain_java import in_java
from wekabridge.specs import Scheme


def read_by_weka(file, class_index=-1):
    from jpype import JClass

    rows = JClass("weka.core.Instances")(JClass("java.io.FileReader")(str(file)))
    rows.setClassIndex(class_index)
    return rows


def made_by_weka(spec):
    from jpype import JClass

    scheme = Scheme.parse(spec)
    return JClass("weka.core.Utils").forName(
        JClass("java.lang.Object"), scheme.name, list(scheme.options)
    )


def filtered_by_weka(specs, files, class_index):
    from jpype import JClass

    tables = [read_by_weka(file, class_index) for file in files]
    for each in map(made_by_weka, specs):
        each.setInputFormat(tables[0])
        tables = [JClass("weka.filters.Filter").useFilter(table, each) for table in tables]
    return [
        (
            table.relationName(),
            [table.attribute(index).name() for index in range(table.numAttributes())],
            [list(map(float, row.toDoubleArray())) for row in table],
            [float(row.weight()) for row in table],
        )
        for table in tables
    ]


@pytest.fixture
def saved(tmp_path):
    def save(data, name="data.arff"):
        wb.write(data, tmp_path / name)
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    "names",
    [
        ["unsupervised.attribute.ReplaceMissingValues", "unsupervised.attribute.Standardize"],
        ["supervised.attribute.Discretize", "supervised.attribute.NominalToBinary"],
        ["supervised.instance.ClassBalancer", "unsupervised.instance.NonSparseToSparse"],
        ["unsupervised.instance.SubsetByExpression -E ATT1>0", "unsupervised.attribute.Normalize"],
        ["unsupervised.attribute.MathExpression -E log(A+9)"],
    ],
)
def test_filters_give_wekas_bits(mixed, saved, names):
    specs, parts = [f"weka.filters.{name}" for name in names], mixed.split(70)
    files = [saved(part, f"{number}.arff") for number, part in enumerate(parts)]
    expected = in_java(filtered_by_weka, specs, files, mixed.class_index)
    found = wb.filter(parts[0], specs, parts[1])
    for data, (relation, columns, values, weights) in zip(found, expected, strict=True):
        assert (data.relation, list(data.names)) == (relation, columns)
        assert data.class_attribute.name == "kind"
        np.testing.assert_array_equal(data.dense(), values)
        assert data.weights.tolist() == weights


def test_texts_become_sparse_counts_and_cross_back_whole():
    texts = ("b a b", "", "ü 😀\n'a'", "c " * 300)
    attributes = [wb.Attribute("text", "string", texts), wb.Attribute("c", "nominal", ("x", "y"))]
    data = wb.Dataset(attributes, [[0, 0], [1, 1], [2, 0], [3, 1]], [1, 0.1, 2, 3])
    assert wb.filter(data, "AllFilter").attributes == data.attributes
    counts = wb.filter(data, "StringToWordVector -C -P w_")
    assert counts.is_sparse
    assert counts.column(counts.index_of("w_b")).tolist() == [2, 0, 0, 0]
    assert counts.column(counts.index_of("w_c")).tolist() == [0, 0, 0, 300]
    again = wb.filter(counts, "AllFilter")
    assert (again.dense().tolist(), again.weights.tolist()) == (
        counts.dense().tolist(),
        [1, 0.1, 2, 3],
    )


def test_a_frame_of_new_rows_needs_no_class(wisconsin):
    frame = wb.to_frame(wisconsin)
    train, new = wb.filter(frame, "Standardize", frame.iloc[:5, :-1])
    np.testing.assert_array_equal(new.values[:, :-1], train.values[:5, :-1])
    assert np.isnan(new.values[:, -1]).all()


def test_no_class_lets_the_class_be_filtered(wisconsin):
    data, spec = wisconsin.with_class("mitoses"), "unsupervised.attribute.Discretize"
    assert wb.filter(data, spec).class_attribute.kind == "numeric"
    target = wb.filter(data, spec, use_class=False).class_attribute
    assert (target.name, target.kind) == ("mitoses", "nominal")


def calls_to_filter(count, sparse):
    from scipy.sparse import csr_array

    from wekabridge.engines.weka.jvm import filtering

    texts = wb.Attribute("text", "string", tuple(map(str, range(count))))
    values = np.column_stack([np.arange(count), np.arange(count) % 7])
    weights, calls = np.full(count, 0.5), []
    data = wb.Dataset([texts, wb.Attribute("x")], csr_array(values) if sparse else values, weights)
    filtering.apply([data.take([0, 1])], [Scheme("AllFilter")], True)
    sys.setprofile(lambda *_: calls.append(None))
    try:
        (filtered,) = filtering.apply([data], [Scheme("AllFilter")], True)
    finally:
        sys.setprofile(None)
    return len(calls), len(filtered)


@pytest.mark.parametrize("sparse", [False, True])
def test_filtering_makes_no_python_call_for_each_row(sparse):
    few, _ = in_java(calls_to_filter, 100, sparse)
    calls, rows = in_java(calls_to_filter, 100_000, sparse)
    # A Dataset checks its labels in blocks of 65,536 cells, each of which takes some calls.
    assert calls - few < rows / 20


def clustered_by_weka(spec, file, split):
    from jpype import JClass

    rows, clusterer = read_by_weka(file), made_by_weka(spec)
    clusterer.buildClusterer(rows)
    model, tested = str(clusterer.toString()), rows
    if split:
        rows.randomize(JClass("java.util.Random")(1))
        size, part = rows.numInstances() * split // 100, JClass("weka.core.Instances")
        clusterer.buildClusterer(part(rows, 0, size))
        tested = part(rows, size, rows.numInstances() - size)
    evaluation = JClass("weka.clusterers.ClusterEvaluation")()
    evaluation.setClusterer(clusterer)
    evaluation.evaluateClusterer(tested, "", False)
    pairs = zip(tested, evaluation.getClusterAssignments(), strict=True)
    by_row = sorted((str(row.value(2)) + str(row.value(3)), int(found)) for row, found in pairs)
    return model, by_row, float(evaluation.getLogLikelihood())


@pytest.mark.parametrize("split", [None, 65])
@pytest.mark.parametrize(
    "name", ["SimpleKMeans -N 3", "EM -N 2", "FarthestFirst", "HierarchicalClusterer -L WARD"]
)
def test_clusters_are_wekas(unweighted, saved, name, split):
    spec, complete = f"weka.clusterers.{name}", unweighted.drop_missing()
    data = complete.without("glaze")
    model, by_row, likelihood = in_java(clustered_by_weka, spec, saved(data), split)
    found = wb.cluster(complete, spec, ignore=["glaze"], split=split)
    keys = [f"{noise}{height}" for noise, height in data.values[found.rows, 2:].tolist()]
    assert found.model == model
    assert sorted(zip(keys, found.assignments.tolist(), strict=True)) == by_row
    assert found.log_likelihood == (likelihood if name.startswith("EM") else None)
    assert sum(found.sizes) == len(by_row)


def text_of_classes_to_clusters(spec, file):
    from jpype import JClass

    evaluation = JClass("weka.clusterers.ClusterEvaluation")
    return str(evaluation.evaluateClusterer(made_by_weka(spec), ["-t", str(file), "-c", "2"]))


def test_classes_to_clusters_is_wekas(unweighted, saved):
    spec = "weka.clusterers.EM"
    printed = in_java(text_of_classes_to_clusters, spec, saved(unweighted))
    found = wb.cluster(unweighted, spec, classes_to_clusters=True).classes_to_clusters
    counts = [list(map(int, row.split())) for row in re.findall(r"^([ \d]+)\| ", printed, re.M)]
    assert found.counts.tolist() == counts
    assert [label or "No class" for label in found.classes] == re.findall(r"\d <-- (.*)", printed)[
        -len(found.classes) :
    ]
    assert found.incorrect == float(re.search(r"instances :\s+(\S+)", printed)[1])


def associated_by_weka(spec, file):
    associator = made_by_weka(spec)
    associator.buildAssociations(read_by_weka(file))
    return str(associator.toString())


@pytest.mark.parametrize("name", ["Apriori -N 7", "Apriori -A", "FilteredAssociator", "FPGrowth"])
def test_rules_are_wekas_and_count_the_rows(wisconsin, saved, name):
    spec = f"weka.associations.{name}"
    data = wb.filter(wisconsin.keep([0, 1, 5, 9]), "unsupervised.attribute.Discretize -B 2")
    found = wb.associate(data, spec)
    assert found.model == in_java(associated_by_weka, spec, saved(data))
    assert len(found.rules) == found.model.count("==>") > 0

    def rows_with(items):
        pairs = [item.split("=", 1) for item in items]
        frame = wb.to_frame(data)
        return np.all([frame[column] == label for column, label in pairs], axis=0).sum()

    for rule in found.rules:
        assert rule.premise_support == rows_with(rule.premise)
        assert rule.consequence_support == rows_with(rule.consequence)
        assert rule.support == rows_with(rule.premise + rule.consequence)
        assert rule.metrics["confidence"] == rule.support / rule.premise_support


def test_numbers_in_rules_name_the_remedy(wisconsin):
    with pytest.raises(wb.TrainingError, match="NumericToNominal"):
        wb.associate(wisconsin)
