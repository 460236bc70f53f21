"""What holds for each line of the catalogue. A new algorithm is covered with no edit here."""

from contextlib import suppress
from dataclasses import fields, replace

import numpy as np
import pytest

import wekabridge as wb
from both_engines import same_outcome
from samples.orchard import assert_same_bits, by_mass, orchard
from wekabridge.algorithms.catalogue import find, with_role
from wekabridge.api import open_engine
from wekabridge.specs import Scheme
from wekabridge.training import SubsetEvaluator

#: What stands in each role when the algorithm under test has another.
_ANY_CLASS = {"filter": "ReplaceMissingValues", "search": "BestFirst"}
PARTNERS = {
    kind: {"classifier": base, "evaluator": f"WrapperSubsetEval -B {base} -F 2", **_ANY_CLASS}
    for kind, base in (("nominal", "NaiveBayes"), ("numeric", "ZeroR"))
}


def settings_of(algorithm, kind):
    """Yield the defaults around native partners, and then each switch and number changed."""
    nested = {
        each.name: Scheme.parse(PARTNERS[kind][each.metadata["role"]])
        for each in fields(algorithm.spec)
        if "role" in each.metadata
    }
    default = algorithm.spec(**nested)
    yield default
    for name, value in vars(default).items():
        changed = {bool: not value, int: 2, float: 0.4}.get(type(value), value)
        if changed != value and algorithm.spec.__dataclass_fields__[name].metadata:
            with suppress(wb.SpecError):
                yield replace(default, **{name: changed})


def cases(role, most=None):
    """Return an option string and a kind of class, for each setting of each algorithm."""
    return [
        (str(spec.to_scheme()), kind)
        for each in with_role(role)
        for kind in each.spec.class_kinds
        for spec in list(settings_of(each, kind))[:most]
        # WEKA 3.9.7 cannot train J48 -R, which has tests of its own.
        if not getattr(spec, "reduced_error_pruning", False)
    ]


SAMPLES = {"nominal": orchard, "numeric": by_mass}
each_default_classifier = pytest.mark.parametrize(("classifier", "kind"), cases("classifier", 1))


def assert_agree(kind, **config):
    """A setting that WEKA refuses on this data, the native engine must refuse too."""
    if not same_outcome(SAMPLES[kind](60), **config):
        pytest.skip("both engines refuse this setting on this data")


@pytest.mark.parametrize(("classifier", "kind"), cases("classifier"))
def test_a_classifier_gives_wekas_bits(classifier, kind):
    # The x86 Math.pow has no native version.
    math = "portable" if "PolyKernel -E" in classifier else None
    assert_agree(kind, classifier=classifier, folds=3, math=math)


@each_default_classifier
def test_a_classifier_gives_wekas_bits_with_weights_and_the_columns_moved(classifier, kind):
    data = replace(SAMPLES[kind](60).keep([4, 0, 1, 2, 3]), weights=np.arange(60) % 7 / 3)
    wb.diff(data, classifier=classifier, split=66, math="portable").assert_agree()


@pytest.mark.parametrize(("evaluator", "kind"), cases("evaluator"))
def test_an_evaluator_gives_wekas_bits(evaluator, kind):
    scores_subsets = issubclass(find(Scheme.parse(evaluator)).native, SubsetEvaluator)
    assert_agree(kind, evaluator=evaluator, search="BestFirst" if scores_subsets else "Ranker")


@pytest.mark.parametrize(("search", "kind"), cases("search"))
def test_a_search_gives_wekas_bits(search, kind):
    evaluator = "InfoGainAttributeEval" if "Ranker" in search else PARTNERS[kind]["evaluator"]
    assert_agree(kind, evaluator=evaluator, search=search)


@pytest.mark.parametrize(("each", "kind"), cases("filter"))
def test_a_filter_gives_wekas_bits(each, kind):
    assert_agree(kind, classifier=PARTNERS[kind]["classifier"], filters=[each], folds=3)


@each_default_classifier
def test_a_saved_model_predicts_what_weka_does(classifier, kind, tmp_path):
    train, test = SAMPLES[kind](60), SAMPLES[kind](20, seed=1)
    on_weka = wb.fit(train, classifier=classifier)
    wb.save_model(on_weka, tmp_path / "weka.model")
    expected = open_engine().predict(on_weka, test)
    models = (
        wb.load_model(tmp_path / "weka.model"),
        wb.fit(train, classifier=classifier, engine="native"),
    )
    for model in models:
        wb.save_model(model, tmp_path / "model.json")
        loaded = wb.load_model(tmp_path / "model.json")
        assert_same_bits(open_engine(engine="native").predict(loaded, test), expected)


@pytest.mark.filterwarnings("ignore::wekabridge.DataWarning")
@pytest.mark.parametrize(
    "algorithm", [*with_role("classifier"), *with_role("evaluator")], ids=lambda each: each.name
)
def test_a_date_class_gives_wekas_result_or_is_refused(algorithm):
    data = by_mass().drop_missing()
    dates = data.column(data.class_index) * 8.64e10
    data = data.with_columns({data.class_index: (wb.Attribute("day", "date"), dates.round())})
    config = {"classifier": algorithm.name}
    if algorithm.role == "evaluator":
        search = "Ranker" if algorithm.name.endswith("AttributeEval") else "BestFirst"
        config = {"classifier": "ZeroR", "evaluator": algorithm.name, "search": search}
    # diff raises TrainingError only if both engines refuse.
    with suppress(wb.TrainingError, wb.UnsupportedError):
        wb.diff(data, folds=2, **config).assert_agree()
