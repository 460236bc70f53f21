import numpy as np
import pytest

import wekabridge as wb
from both_engines import MODES, assert_same_outcomes, options
from samples.awkward import MATHS, datasets, nominal
from samples.orchard import assert_same_bits, orchard
from wekabridge.algorithms.logistic import optimiser
from wekabridge.api import open_engine

OPTIONS = options(
    ["", "-R 0", "-R 0.5", "-R 100"],
    ["", "", "-M 0", "-M 1", "-M 7", "-M 300"],
    ["", "-S"],
    ["", "", "-num-decimal-places 0", "-num-decimal-places 7"],
)


def test_awkward_data_gives_wekas_bits():
    assert_same_outcomes(datasets(), classifier=OPTIONS.map("Logistic {}".format), mode=MODES)


def test_the_wrapper_gives_wekas_bits():
    evaluator = "WrapperSubsetEval -F 3 -E rmse -B Logistic"
    wb.diff(orchard(), evaluator=evaluator, search="BestFirst").assert_agree()


@pytest.mark.parametrize("math", MATHS)
def test_wide_separable_data_in_several_calls(math, monkeypatch):
    monkeypatch.setattr(optimiser, "_PRODUCTS_PER_CALL", 100_000)
    values = np.random.default_rng(0).normal(size=(150, 40))
    data = wb.from_arrays(values, values[:, :4].argmax(axis=1).astype(str))
    explorer = "weka.classifiers.functions.Logistic -R 1.0E-8 -M -1 -num-decimal-places 4"
    wb.diff(data, classifier=explorer, folds=2, math=math).assert_agree()


def test_a_date_is_a_number_and_an_attribute_that_names_the_rows_is_dropped():
    data = orchard(40)
    values = np.column_stack([np.arange(40) % 7 * 1e9, np.arange(40), data.values])
    data = wb.Dataset([wb.Attribute("day", "date"), nominal("name", 40), *data.attributes], values)
    wb.diff(data, classifier="Logistic", folds=2).assert_agree()
    text = wb.fit(data, classifier="Logistic", engine="native").text
    assert "day" in text
    assert "name" not in text


def test_conjugate_gradients_are_refused_but_their_model_predicts():
    with pytest.raises(wb.UnsupportedError, match="Logistic -C"):
        wb.fit(orchard(), classifier="Logistic -C", engine="native")
    model = wb.fit(orchard(), classifier="Logistic -C")
    assert_same_bits(
        *(open_engine(engine=name).predict(model, orchard()) for name in ("native", "weka"))
    )
