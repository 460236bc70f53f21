"""What people pass in place of a Dataset and a string."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import wekabridge as wb
from samples.orchard import orchard

SCORES = np.arange(120) % 30
MARKS = pd.DataFrame({"hours": SCORES / 3 + np.arange(120) % 4, "mark": SCORES})
GRADES = MARKS.assign(mark=SCORES // 10)


def reviews():
    moods = {"good": "a warm and clever film", "bad": "a dull and tired film"}
    rows = [(f"{text} of year {n}", mood) for n in range(20) for mood, text in moods.items()]
    return pd.DataFrame(rows, columns=["review", "mood"])


@pytest.mark.parametrize("suffix", [".arff", ".csv"])
def test_a_path_or_a_frame_stands_for_its_data(tmp_path, suffix):
    wb.write(orchard(), path := tmp_path / f"orchard{suffix}")
    data = wb.read(path)
    expected = wb.run(data, classifier="NaiveBayes", test=data, engine="native")
    for given in (path, str(path), wb.to_frame(data)):
        found = wb.run(given, classifier="NaiveBayes", test=given, engine="native")
        assert found.summary == expected.summary


def test_an_array_is_sent_to_from_arrays():
    with pytest.raises(TypeError, match="from_arrays"):
        wb.run(np.zeros((5, 2)), classifier="ZeroR")


@pytest.mark.parametrize("table", [MARKS, GRADES])
@pytest.mark.parametrize("as_file", [False, True])
@pytest.mark.parametrize(
    ("classifier", "kind"),
    [("M5P", wb.Regression), ("NaiveBayes", wb.Evaluation), ("Bagging -W M5P", wb.Regression)],
)
def test_a_scheme_settles_what_a_class_of_numbers_is(tmp_path, table, as_file, classifier, kind):
    table.to_csv(path := tmp_path / "marks.csv", index=False)
    assert type(wb.run(path if as_file else table, classifier=classifier, folds=2)) is kind


def test_a_scheme_for_either_kind_asks(tmp_path):
    MARKS.to_csv(path := tmp_path / "marks.csv", index=False)
    with pytest.raises(wb.DataError, match="--numeric"):
        wb.run(path, classifier="ZeroR")


def test_sentences_become_words_for_the_filter_that_counts_them():
    assert wb.run(reviews(), classifier="J48", filters="StringToWordVector").summary.kappa == 1
    with pytest.warns(wb.DataWarning, match="free text.*--filter StringToWordVector"):
        wb.run(reviews(), classifier="J48")


def test_counting_words_without_any_text_is_noted():
    with pytest.warns(wb.DataWarning, match="changes nothing"):
        result = wb.run(orchard(), classifier="J48", filters=["StringToWordVector"])
    assert "--string" in result.notes[-1]


def test_an_object_that_knows_its_command_line_is_a_scheme():
    class Wrapped:
        def to_commandline(self):
            return "weka.classifiers.bayes.NaiveBayes -K"

    result = wb.run(orchard(), classifier=Wrapped(), engine="native")
    assert result.provenance.options["classifier"] == "weka.classifiers.bayes.NaiveBayes -K"


@pytest.mark.parametrize(
    ("config", "engine"),
    [
        ({"classifier": "NaiveBayes"}, "native"),
        ({"classifier": "JRip"}, "weka"),
        ({"classifier": "NaiveBayes", "filters": ["RandomProjection"]}, "weka"),
    ],
)
def test_auto_is_native_only_if_the_whole_job_is(config, engine):
    assert wb.run(orchard(), engine="auto", folds=2, **config).provenance.engine == engine


def test_auto_gives_weka_the_data_that_only_weka_can_train_on():
    data = orchard()
    weighted = replace(data.attributes[0], weight=2.0)
    data = replace(data, attributes=(weighted, *data.attributes[1:]))
    unchecked = "J48 -do-not-check-capabilities"
    with pytest.raises(wb.TrainingError, match="attribute weights"):
        wb.fit(data, classifier=unchecked, engine="native")
    expected = wb.run(data, classifier=unchecked, folds=2).summary
    assert wb.run(data, classifier=unchecked, folds=2, engine="auto").summary == expected
    model = wb.fit(data, classifier=unchecked, engine="auto")
    assert len(wb.predict(model, data, engine="auto").rows) == len(data)
    found = wb.compare(data, [unchecked], repeats=1, folds=2, jobs=1)
    assert found.results[0].engines == ("weka",)

    with pytest.raises(wb.TrainingError, match="cannot use attribute weights, and 'noise' has"):
        wb.run(data, classifier="J48", engine="auto")
