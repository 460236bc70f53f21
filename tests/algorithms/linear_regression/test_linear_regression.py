"""LinearRegression against WEKA's, down to the printed equation."""

import json

import numpy as np
import pytest
from hypothesis import strategies as st

import wekabridge as wb
from both_engines import MODES, assert_same_outcomes, options
from samples.filters import FILTERS, varied
from samples.orchard import by_mass

SETTINGS = options(
    ["-S 1", "-S 2"],
    ["-C"],
    ["-R 0", "-R 0.5", "-R 1.0E-8"],
    ["-num-decimal-places 0", "-num-decimal-places 9", "-num-decimal-places 12"],
).map("LinearRegression {}".format)


def test_awkward_data():
    assert_same_outcomes(
        varied(st.just(True), most_columns=7),
        classifier=SETTINGS,
        filters=st.just([]) | st.just([]) | st.lists(FILTERS, max_size=1),
        mode=MODES,
    )


@pytest.mark.parametrize("settings", ["", "-S 1 -C"])
def test_columns_beyond_one_block_of_the_factorisation(settings):
    random = np.random.default_rng(0)
    values = random.normal(size=(330, 141))
    values[:, 5] = values[:, 70] + values[:, 135] + random.normal(size=330) * 1e-3
    values[:, -1] += values[:, :-1] @ random.normal(size=140) ** 3
    data = wb.Dataset([wb.Attribute(f"a{index}") for index in range(141)], values)
    wb.diff(data, classifier=f"LinearRegression {settings}", split=90).assert_agree()


def test_the_estimator_prints_its_equation():
    model = wb.LinearRegression().fit([[1, 5], [2, 5], [3, 5], [4, 5]], [-9, -6.5, -4, -1.5])
    assert str(model) == "\nLinear Regression Model\n\nclass =\n\n      2.5    * x0 +\n    -11.5   "


def test_a_column_that_does_not_exist_is_refused(tmp_path):
    path = tmp_path / "model.json"
    wb.save_model(wb.fit(by_mass(), classifier="LinearRegression", engine="native"), path)
    content = json.loads(path.read_text())
    content["model"]["parameters"]["columns"][0] = 99
    path.write_text(json.dumps(content | {"checksum": None}))
    with pytest.raises(wb.DataError, match="columns must hold whole numbers"):
        wb.load_model(path)
