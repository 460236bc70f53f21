"""Holding the native engine to real WEKA, on generated data and options."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wekabridge as wb
from samples.awkward import MATHS

TOO_FEW_ATTRIBUTES = re.compile("goes past the last attribute|exceeds the .* it ranked")


def options(*groups):
    """At most one option from each group."""
    return st.tuples(*(st.sampled_from(["", *group]) for group in groups)).map(" ".join)


MODES = st.one_of(
    st.fixed_dictionaries({"folds": st.integers(2, 4), "seed": st.integers(-3, 99)}),
    st.fixed_dictionaries({"split": st.sampled_from([50, 66]), "preserve_order": st.booleans()}),
    st.just({"test": "the training rows"}),
)


def same_outcome(data, **config):
    """Say whether the engines gave the same bits. Otherwise both must refuse this very data."""
    if "test" in config:
        config["test"] = data
    if "folds" in config:
        config["folds"] = min(config["folds"], len(data))
    try:
        wb.diff(data, **config).assert_agree()
    except wb.TrainingError:
        # diff raises it only when neither engine can train.
        return False
    except wb.SpecError as error:
        if not TOO_FEW_ATTRIBUTES.search(str(error)):
            raise
        with pytest.raises(wb.InputError):
            (wb.run if "classifier" in config else wb.select)(data, engine="weka", **config)
        return False
    return True


def assert_same_outcomes(data, least_compared=0.7, **strategies):
    outcomes = []

    @settings(max_examples=100)
    @given(data, st.fixed_dictionaries(strategies), st.sampled_from(MATHS))
    def compare(data, config, math):
        config |= config.pop("mode", {})
        outcomes.append(same_outcome(data, math=math, **config))

    compare()
    assert np.mean(outcomes) >= least_compared
