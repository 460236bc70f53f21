import gzip
import pickle
import re
import struct
from dataclasses import replace

import numpy as np
import pytest

import wekabridge as wb
from plain_java import in_java
from wekabridge.api import make_pipeline
from wekabridge.engines.weka import WekaEngine
from wekabridge.engines.weka.command_line import Command, run_command
from wekabridge_arff import Attribute, DataError, Dataset


def serialized(make, *arguments):
    """Return the objects that ``make`` builds from JClass, as a file's content."""
    from jpype import JClass

    content = JClass("java.io.ByteArrayOutputStream")()
    stream = JClass("java.io.ObjectOutputStream")(content)
    for value in make(JClass, *arguments):
        stream.writeObject(value)
    stream.close()
    return bytes(content.toByteArray())


@pytest.fixture
def file_of():
    def build(make, *arguments):
        return in_java(lambda: serialized(make, *arguments))

    return build


@pytest.fixture(scope="module")
def model(engine, wisconsin):
    return engine.fit(wisconsin, make_pipeline(wisconsin, "NaiveBayes", "CfsSubsetEval"))


def test_wekas_command_line_opens_our_file(engine, model, wisconsin, output_of, tmp_path):
    (tmp_path / "ours.model").write_bytes(model.serialized)
    wb.write(wisconsin, tmp_path / "data.arff")
    argv = run_command("", make_pipeline(wisconsin, "AttributeSelectedClassifier"), "").argv
    options = ("-l", tmp_path / "ours.model", "-T", tmp_path / "data.arff", "-p", "0")
    output = output_of(Command((*argv[: argv.index("-t")], *options)))
    printed = [int(number) - 1 for number in re.findall(r"\d:\S+ +(\d):", output)]
    assert printed == engine.predict(model, wisconsin).argmax(axis=1).tolist()


def test_we_open_the_file_of_wekas_command_line(engine, model, wisconsin, output_of, tmp_path):
    data, saved = tmp_path / "data.arff", tmp_path / "theirs.model.gz"
    wb.write(wisconsin, data)
    pipeline = make_pipeline(wisconsin, "NaiveBayes", "CfsSubsetEval")
    output_of(run_command(data, pipeline, data, math="portable", extra=["-d", str(saved)]))
    assert saved.read_bytes()[:2] == b"\x1f\x8b"
    loaded = engine.load_model(saved.read_bytes())
    assert (loaded.header.attributes, loaded.selected) == (wisconsin.attributes, model.selected)
    assert loaded.provenance.options["classifier"] == "weka.classifiers.bayes.NaiveBayes"
    np.testing.assert_array_equal(
        engine.predict(loaded, wisconsin), engine.predict(model, wisconsin)
    )


@pytest.mark.parametrize(
    "classifier",
    [
        "RandomForest -I 3",
        "SMO -M",
        "IBk -A KDTree",
        "JRip",
        "LMT",
        "BayesNet",
        "DecisionTable",
        "LWL",
        "AdaBoostM1 -I 2",
        "MultilayerPerceptron -N 1 -H 600",
    ],
)
def test_the_allow_list_admits_wekas_models(engine, wisconsin, classifier):
    data = wisconsin.take(range(40))
    model = engine.fit(data, make_pipeline(data, classifier))
    assert engine.predict(model, data).sum(axis=1) == pytest.approx(1)


def test_dates_and_long_labels_are_admitted(engine):
    attributes = [Attribute("day", "date"), Attribute("c", "nominal", ("short", "long" * 99))]
    data = Dataset(attributes, [[0, 0], [1, 1]])
    loaded = engine.load_model(engine.fit(data, make_pipeline(data, "ZeroR")).serialized)
    assert loaded.header.attributes == data.attributes


def test_a_model_outlives_its_place_in_the_cache(engine, model, wisconsin):
    expected = engine.predict(model, wisconsin)
    for size in range(10, 20):
        engine.predict(
            engine.fit(wisconsin.take(range(size)), make_pipeline(wisconsin, "ZeroR")), wisconsin
        )
    for either in (model, pickle.loads(pickle.dumps(model))):
        np.testing.assert_array_equal(engine.predict(either, wisconsin), expected)


def test_a_plug_in_needs_its_jar(engine, wisconsin, parity_jar):
    with_jar = WekaEngine(jars=[parity_jar])
    model = with_jar.fit(wisconsin, make_pipeline(wisconsin, "Parity"))
    predicted = with_jar.predict(with_jar.load_model(model.serialized), wisconsin)
    assert predicted[:, 1].tolist() == (wisconsin.column(0) % 2).tolist()
    with pytest.raises(DataError, match=r"needs the class org\.example\.Parity"):
        engine.load_model(model.serialized)


@pytest.mark.parametrize(
    "name",
    ["java.util.ArrayDeque", "java.awt.Point", "weka.classifiers.misc.SerializedClassifier"],
)
def test_a_class_outside_the_list_is_refused(engine, model, wisconsin, file_of, name):
    content = file_of(lambda java: [java("java.util.ArrayList")([java(name)()])])
    refusal = re.escape(f"holds a {name}, which is not among the classes allowed")
    with pytest.raises(DataError, match=refusal):
        engine.load_model(content)
    with pytest.raises(DataError, match=refusal):
        engine.predict(replace(model, serialized=content), wisconsin)


def test_the_list_also_holds_for_a_stream_within_the_model(engine, file_of):
    def with_packed_label(java, label):
        from wekabridge.java.objects import field

        attribute = java("weka.core.Attribute")("c", java("java.util.ArrayList")(["a"]))
        labels = field(field(attribute, "m_AttributeInfo"), "m_Values")
        labels.set(0, java("weka.core.SerializedObject")(java(label)(), True))
        header = java("weka.core.Instances")("r", java("java.util.ArrayList")([attribute]), 0)
        header.setClassIndex(0)
        return java("weka.classifiers.rules.OneR")(), header

    assert engine.load_model(file_of(with_packed_label, "java.lang.String")).header.labels == ("",)
    # Had it been deserialised, the point would be named in a failed cast to String.
    with pytest.raises(DataError, match="damaged") as refusal:
        engine.load_model(file_of(with_packed_label, "java.awt.Point"))
    assert "Point" not in str(refusal.value)


def test_depth_and_sizes_are_limited(engine, file_of):
    def nested(java):
        value = None
        for _ in range(20_001):
            outer = java("java.lang.Object")[1]
            outer[0], value = value, outer
        return [value]

    with pytest.raises(DataError, match="deeper than the limit"):
        engine.load_model(file_of(nested))
    empty_array = file_of(lambda java: [java("java.lang.Double")[0]])
    with pytest.raises(DataError, match="declares an array of 2000000000"):
        engine.load_model(empty_array[:-4] + struct.pack(">i", 2_000_000_000))


def test_broken_and_foreign_files_are_told_apart(engine, model, file_of):
    cases = [
        (b"", "not a WEKA .model"),
        (b'{"format": 1}', "not a WEKA .model"),
        (gzip.compress(model.serialized)[:-20], "cut off"),
        *((model.serialized[:end], "cut off") for end in range(3, len(model.serialized), 397)),
        (file_of(lambda java: [java("weka.classifiers.trees.J48")()]), "no header"),
        (file_of(lambda java: [java("weka.clusterers.SimpleKMeans")()]), "not a WEKA classifier"),
    ]
    for content, message in cases:
        with pytest.raises(DataError, match=message):
            engine.load_model(content)


@pytest.mark.parametrize(
    "spec",
    [
        "AddExpression -E ifelse(a1>2,pow(a2,2),log(a3))",
        "MathExpression -E (A-MEAN)/SD",
        "NumericTransform -R 1 -M sqrt",
        'SubsetByExpression -E "ATT1 > 2"',
    ],
)
def test_plain_expressions_are_admitted(wisconsin, tmp_path, spec):
    wb.save_model(wb.fit(wisconsin, classifier="NaiveBayes", filters=[spec]), tmp_path / "m.model")
    run = wb.run(wisconsin, classifier="NaiveBayes", filters=[spec], test=wisconsin)
    found = wb.predict(tmp_path / "m.model", wisconsin)
    np.testing.assert_array_equal(found.probabilities, run.predictions.probabilities)


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("NumericTransform -R 1 -C weka.core.Utils -M log2", "outside java.lang.Math"),
        (
            "SubsetByExpression -E \"java('java.lang.Math','double sqrt(double)',ATT1) > 1\"",
            "has 'java' in its expression",
        ),
    ],
)
def test_a_model_that_calls_java_is_neither_saved_nor_read(
    engine, wisconsin, tmp_path, spec, cause
):
    model = wb.fit(wisconsin, classifier="NaiveBayes", filters=[spec])
    with pytest.raises(DataError, match=f"predict would refuse it.*{cause}"):
        wb.save_model(model, tmp_path / "m.model")
    assert not list(tmp_path.iterdir())
    with pytest.raises(DataError, match=cause):
        engine.load_model(model.serialized)


def test_a_model_that_would_be_refused_while_predicting_is_not_saved(wisconsin, tmp_path):
    spec = "LWL -W AdaBoostM1 -- -I 1 -W FilteredClassifier -- -F MathExpression"
    with pytest.raises(DataError, match=r"copies a .*MathExpression as it predicts"):
        wb.save_model(wb.fit(wisconsin, classifier=spec), tmp_path / "m.model")


def test_a_plug_ins_model_is_saved(wisconsin, parity_jar, tmp_path):
    wb.save_model(wb.fit(wisconsin, classifier="Parity", jars=[parity_jar]), tmp_path / "m.model")
    assert wb.load_model(tmp_path / "m.model", jars=[parity_jar]).header.names == wisconsin.names


def mapped(java, data, path):
    """What the Explorer saves after a test on a file with its columns in another order."""
    from wekabridge.java.instances import to_instances

    rows, mapper = to_instances(data), java("weka.classifiers.misc.InputMappedClassifier")()
    mapper.setClassifier(java("weka.classifiers.bayes.NaiveBayes")())
    mapper.setTestStructure(to_instances(data.keep(range(len(data.names))[::-1]).take([])))
    mapper.buildClassifier(rows)
    mapper.setModelPath(path)
    return mapper, java("weka.core.Instances")(rows, 0)


def test_the_explorers_input_mapped_classifier(engine, wisconsin, file_of):
    loaded = engine.load_model(file_of(mapped, wisconsin, ""))
    plain = engine.fit(wisconsin, make_pipeline(wisconsin, "NaiveBayes"))
    np.testing.assert_array_equal(
        engine.predict(loaded, wisconsin), engine.predict(plain, wisconsin)
    )
    assert type(loaded.parameters) is type(plain.parameters)
    with pytest.raises(DataError, match="opens another model file"):
        engine.load_model(file_of(mapped, wisconsin, "other.model"))


def test_an_untrained_model_is_refused(engine, file_of):
    def untrained(java, *labels):
        declared = [java("java.util.ArrayList")(labels)] if labels else []
        attributes = java("java.util.ArrayList")([java("weka.core.Attribute")("y", *declared)])
        header = java("weka.core.Instances")("r", attributes, 0)
        header.setClassIndex(0)
        return java("weka.classifiers.bayes.NaiveBayes")(), header

    with pytest.raises(DataError, match="untrained"):
        engine.load_model(file_of(untrained, "a", "b"))
