import math
from decimal import Decimal

import numpy as np
import pytest
from scipy import stats

from wekabridge.errors import SpecError
from wekabridge.studies.paired_test import corrected_difference
from wekabridge.studies.stability.statistics import parse_claim, reaches, stability_index


@pytest.mark.parametrize(
    ("accuracy", "claim", "reached"),
    [
        (136 / 137, "99.27", True),
        (135 / 137, "99.27", False),
        (136 / 137, "99.3", True),
        (136 / 137, "99.30", False),
        (135 / 137, "99 %", True),
        (0.975, "98", True),
        (0.9749, "98", False),
        (1.0, 100, True),
        (math.nan, "50", False),
    ],
)
def test_a_claim_is_reached_at_its_printed_precision(accuracy, claim, reached):
    assert reaches(accuracy, parse_claim(claim)) is reached


def test_a_claim_may_have_a_decimal_comma():
    assert parse_claim("99,27") == Decimal("99.27")


@pytest.mark.parametrize("claim", ["0.9927", "101", "high", "nan", ""])
def test_a_claim_must_be_a_percentage(claim):
    with pytest.raises(SpecError):
        parse_claim(claim)


def test_without_overlap_the_corrected_test_is_the_paired_t_test():
    differences = np.random.default_rng(1).normal(0.3, 1, 12)
    ours, plain = corrected_difference(differences, 0), stats.ttest_1samp(differences, 0)
    expected = (*plain.confidence_interval(), plain.pvalue)
    assert (ours.low, ours.high, ours.p_value) == pytest.approx(expected)


def test_overlap_widens_the_interval():
    # The variance is 2.5, so the error is the root of (1/5 + 1/4) * 2.5; t(4) at 97.5% is 2.776.
    ours = corrected_difference(np.array([1.0, 2, 3, 4, 5]), 1 / 4)
    assert ours.high - 3 == pytest.approx(2.776 * math.sqrt(1.125), abs=1e-3)


def test_no_difference_at_all_and_a_single_split():
    assert corrected_difference(np.zeros(4), 0.25).p_value == 1
    assert math.isnan(corrected_difference(np.ones(1), 0.25).low)


def test_for_subsets_of_one_size_the_index_is_kuncheva_s():
    generator = np.random.default_rng(2)
    chosen = np.array([generator.permutation([1, 1, 1, 0, 0, 0, 0]) for _ in range(6)])
    overlaps = (chosen @ chosen.T)[np.triu_indices(6, 1)]
    kuncheva = np.mean((overlaps * 7 - 3**2) / (3 * (7 - 3)))
    assert stability_index(chosen.mean(axis=0), 6) == pytest.approx(kuncheva)


def test_the_index_at_its_limits():
    assert stability_index(np.array([1.0, 0, 1]), 10) == 1
    assert math.isnan(stability_index(np.ones(3), 10))
    assert math.isnan(stability_index(np.array([1.0, 0]), 1))
