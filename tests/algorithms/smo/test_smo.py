import numpy as np
import pytest
from hypothesis import strategies as st

import wekabridge as wb
from both_engines import MODES, assert_same_outcomes, options
from samples.awkward import datasets
from samples.orchard import assert_same_bits, orchard
from wekabridge.algorithms.smo import machines
from wekabridge.api import open_engine

KERNELS = st.tuples(
    options(
        ["PolyKernel -L", "PolyKernel -E 2", "PolyKernel -E 2 -L", "RBFKernel", "RBFKernel -G 2"]
    ),
    # WEKA takes long to clear a cache of the default size, which other tests cover.
    st.sampled_from(["-C 0", "-C -1", "-C 7", "-C 101", "-C 5003"]),
).map(lambda drawn: f'-K "{drawn[0] or "PolyKernel"} {drawn[1]}"')
SETTINGS = options(
    ["-C 0.1", "-C 10"],
    ["", "-L 0.1"],
    ["", "-P 0.01"],
    ["-W 5"],
    ["-N 1"],
    ["", "", "-M", "-M -V 3"],
)


def test_awkward_data_gives_wekas_bits():
    """Unscaled values of some of these sizes take WEKA hours, so -N 2 is tested apart."""
    classifiers = st.tuples(SETTINGS, KERNELS).map(lambda drawn: "SMO {} {}".format(*drawn))
    assert_same_outcomes(datasets(), classifier=classifiers, mode=MODES)


@pytest.mark.parametrize("kernel", ["PolyKernel", "PolyKernel -E 2", "RBFKernel"])
def test_unscaled_data_gives_wekas_bits(kernel):
    wb.diff(orchard(), classifier=f'SMO -N 2 -K "{kernel}"', folds=2).assert_agree()


@pytest.mark.parametrize("settings", ["-E 3", "-E 3 -L", "-E 0.5", "-E 1.7", "-E 0", "-E 8"])
def test_any_exponent_gives_wekas_bits_in_portable_math(settings):
    classifier = f'SMO -M -K "PolyKernel {settings}"'
    wb.diff(orchard(), classifier=classifier, folds=2, math="portable").assert_agree()


def test_a_cube_is_refused_in_x86_math():
    with pytest.raises(wb.UnsupportedError, match="PolyKernel -E 3"):
        wb.fit(orchard(), classifier='SMO -K "PolyKernel -E 3"', engine="native", math="x86")


@pytest.mark.parametrize("kernel", ["PolyKernel", "RBFKernel -G 3 -C 997"])
def test_long_lists_in_several_calls(kernel, monkeypatch):
    monkeypatch.setattr(machines, "_PRODUCTS_PER_CALL", 100_000)
    monkeypatch.setattr(machines, "_CELLS_AT_ONCE", 100)
    wb.diff(orchard(576), classifier=f'SMO -C 5 -M -K "{kernel}"', folds=2).assert_agree()


@pytest.mark.parametrize("kernel", ["PolyKernel", "RBFKernel"])
def test_the_wrapper_gives_wekas_bits(kernel):
    evaluator = f'WrapperSubsetEval -F 3 -E rmse -B SMO -- -K "{kernel} -C 101"'
    wb.diff(orchard(), evaluator=evaluator, search="BestFirst").assert_agree()


def test_the_explorers_options_parse():
    explorer = (
        "weka.classifiers.functions.SMO -C 1.0 -L 0.001 -P 1.0E-12 -N 0 -V -1 -W 1 "
        '-K "weka.classifiers.functions.supportVector.PolyKernel -E 1.0 -C 250007" -calibrator '
        '"weka.classifiers.functions.Logistic -R 1.0E-8 -M -1 -num-decimal-places 4"'
    )
    wb.diff(orchard(), classifier=explorer, folds=2).assert_agree()
    assert wb.SMO.from_options('-C 2 -K "RBFKernel -G 0.5"').gamma == 0.5


def test_a_saved_model_keeps_its_support_vectors_and_text(tmp_path):
    data, classifier = orchard().keep([2, 4, 0, 1, 3]), "SMO -M -N 1 -K RBFKernel"
    on_weka = wb.fit(data, classifier=classifier)
    wb.save_model(wb.fit(data, classifier=classifier, engine="native"), tmp_path / "model.json")
    loaded = wb.load_model(tmp_path / "model.json")
    assert loaded.text == on_weka.text
    assert_same_bits(
        open_engine(engine="native").predict(loaded, data), open_engine().predict(on_weka, data)
    )


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ("-K Puk", "Puk"),
        ("-K NormalizedPolyKernel", "NormalizedPolyKernel"),
        ("-M -calibrator ZeroR", "-calibrator ZeroR"),
    ],
)
def test_what_is_left_out_is_refused_by_name_and_left_to_weka(settings, named):
    with pytest.raises(wb.UnsupportedError, match=named):
        wb.run(orchard(), classifier=f"SMO {settings}", engine="native")
    assert wb.fit(orchard(), classifier=f"SMO {settings}").parameters is None


def test_an_option_of_the_other_kernel_is_refused():
    with pytest.raises(wb.SpecError, match="-K -G"):
        wb.run(orchard(), classifier='SMO -K "PolyKernel -G 2"', engine="native")


def test_a_date_is_refused_as_in_weka():
    data = wb.Dataset([wb.Attribute("day", "date"), orchard().class_attribute], np.eye(2))
    for engine in ("weka", "native"):
        with pytest.raises(wb.TrainingError, match="date"):
            wb.fit(data, classifier="SMO", engine=engine)


@pytest.mark.parametrize("kernel", ["PolyKernel", "PolyKernel -E 2", "RBFKernel -G 0.5"])
def test_wide_data_whose_dot_products_are_kept(kernel):
    values = np.random.default_rng(0).normal(size=(101, 40))
    data = wb.from_arrays(values, np.where(values[:, :9].sum(axis=1) > 0, "up", "down"))
    wb.diff(data, classifier=f'SMO -K "{kernel}"', folds=3).assert_agree()
