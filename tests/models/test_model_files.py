from dataclasses import replace

import pytest

import wekabridge as wb
from plain_java import in_java
from samples.orchard import assert_same_bits, orchard

RANKED = {"evaluator": "InfoGainAttributeEval", "search": "Ranker -N 2"}


@pytest.mark.parametrize(
    "config",
    [
        {"classifier": "NaiveBayes -D"},
        {"classifier": "NaiveBayes -K", "evaluator": "CfsSubsetEval"},
        {"classifier": "MultilayerPerceptron -N 20 -H 3,2 -B -I"},
        {"classifier": "MultilayerPerceptron -N 20", **RANKED},
        {"classifier": "AttributeSelectedClassifier -W weka.classifiers.bayes.NaiveBayes"},
    ],
    ids=str,
)
@pytest.mark.parametrize("math", ["platform", "portable"])
def test_a_converted_model_predicts_wekas_bits(config, math, tmp_path):
    # The class is not last, so that positions in the header and in the input differ.
    data, new = orchard().keep([0, 4, 1, 2, 3]), orchard(40, seed=1).keep([0, 4, 1, 2, 3])
    expected = wb.run(data, test=new, math=math, **config).predictions.probabilities
    wb.save_model(wb.fit(data, math=math, **config), tmp_path / "m.model")
    wb.save_model(wb.load_model(tmp_path / "m.model"), tmp_path / "m.json")
    model = wb.load_model(tmp_path / "m.json")
    needed = new.keep(sorted(model.selected))
    assert_same_bits(wb.predict(model, needed).probabilities, expected)
    from_weka = wb.predict(tmp_path / "m.model", needed)
    assert_same_bits(from_weka.probabilities, expected)


@pytest.mark.parametrize("name", ["tree.model", "tree.model.gz"])
def test_weka_opens_a_saved_model_as_the_explorer_does(name, tmp_path):
    def classes_in(path):
        from jpype import JClass

        stream = JClass("java.io.FileInputStream")(path)
        if path.endswith(".gz"):
            stream = JClass("java.util.zip.GZIPInputStream")(stream)
        found = JClass("weka.core.SerializationHelper").readAll(stream)
        return [str(each.getClass().getSimpleName()) for each in found]

    wb.save_model(wb.fit(orchard(), classifier="J48", math="portable"), tmp_path / name)
    opened = in_java(classes_in, str(tmp_path / name))
    assert opened == ["J48", "Instances"]
    assert wb.load_model(tmp_path / name).header.names == orchard().names


def test_a_model_that_its_file_cannot_hold_is_refused(tmp_path):
    data = orchard()
    heavy = replace(data, attributes=(replace(data.attributes[0], weight=2), *data.attributes[1:]))
    for model, name, message in [
        (wb.fit(data, classifier="JRip"), "m.json", "cannot hold JRip"),
        (wb.fit(heavy, classifier="NaiveBayes"), "m.json", "attribute weights"),
        (wb.fit(data, classifier="ZeroR", engine="native"), "m.model", "only WEKA"),
        (wb.fit(data, classifier="ZeroR", engine="native"), "m.pkl", r"\.json .* \.model"),
    ]:
        with pytest.raises(wb.SpecError, match=message):
            wb.save_model(model, tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_a_cut_off_or_foreign_model_file_is_named(tmp_path):
    content = wb.fit(orchard(), classifier="J48").serialized
    for damaged, message in [(content[:900], "cut off"), (b"{}", "not a WEKA .model")]:
        (tmp_path / "bad.model").write_bytes(damaged)
        with pytest.raises(wb.DataError, match=f"bad.model: .*{message}"):
            wb.load_model(tmp_path / "bad.model")


def test_predicting_leaves_a_model_as_it_was():
    # IBk widens its ranges with each row that it sees.
    data, far = orchard(), orchard(5, seed=2)
    far.values[:, 0] *= 100
    model = wb.fit(data, classifier="IBk -K 3 -I")
    before = wb.predict(model, data).probabilities
    wb.predict(model, far)
    assert_same_bits(wb.predict(model, data).probabilities, before)
