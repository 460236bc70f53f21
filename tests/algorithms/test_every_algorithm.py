"""What holds for each line of the catalogue. A new algorithm is covered with no edit here."""

from contextlib import suppress
from dataclasses import fields, replace

import numpy as np
import pytest

import wekabridge as wb
from samples.orchard import assert_same_bits, orchard
from wekabridge.algorithms.catalogue import with_role
from wekabridge.specs import Scheme

#: What stands in each role when the algorithm under test has another.
PARTNERS = {
    "classifier": "NaiveBayes",
    "evaluator": "WrapperSubsetEval -B NaiveBayes -F 2",
    "search": "BestFirst",
}


def settings_of(algorithm):
    """Yield the defaults around native partners, and then each switch and number changed."""
    nested = {
        each.name: Scheme.parse(PARTNERS[each.metadata["role"]])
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


def cases(role):
    return [str(spec.to_scheme()) for each in with_role(role) for spec in settings_of(each)]


DEFAULT_CLASSIFIERS = [str(next(settings_of(each)).to_scheme()) for each in with_role("classifier")]


@pytest.mark.parametrize("classifier", cases("classifier"))
def test_a_classifier_gives_wekas_bits(classifier):
    wb.diff(orchard(60), classifier=classifier, folds=3).assert_agree()


@pytest.mark.parametrize("classifier", DEFAULT_CLASSIFIERS)
def test_a_classifier_gives_wekas_bits_with_weights_and_the_class_first(classifier):
    data = replace(orchard(60).keep([4, 0, 1, 2, 3]), weights=np.arange(60) % 7 / 3)
    wb.diff(data, classifier=classifier, split=66, math="portable").assert_agree()


@pytest.mark.parametrize("evaluator", cases("evaluator"))
def test_an_evaluator_gives_wekas_bits(evaluator):
    wb.diff(orchard(60), evaluator=evaluator).assert_agree()


@pytest.mark.parametrize("search", cases("search"))
def test_a_search_gives_wekas_bits(search):
    wb.diff(orchard(60), evaluator=PARTNERS["evaluator"], search=search).assert_agree()


@pytest.mark.parametrize("classifier", DEFAULT_CLASSIFIERS)
def test_a_saved_model_predicts_what_weka_does(classifier, tmp_path):
    train, test = orchard(60), orchard(20, seed=1)
    config = {"classifier": classifier, "evaluator": PARTNERS["evaluator"]}
    expected = wb.run(train, test=test, **config).predictions.probabilities
    wb.save_model(wb.fit(train, **config), tmp_path / "weka.model")
    models = wb.load_model(tmp_path / "weka.model"), wb.fit(train, engine="native", **config)
    for model in models:
        wb.save_model(model, tmp_path / "model.json")
        found = wb.predict(tmp_path / "model.json", test).probabilities
        has_values = ~np.isnan(found).any(axis=1)
        assert has_values.mean() > 0.8
        assert_same_bits(found[has_values], expected[has_values])
