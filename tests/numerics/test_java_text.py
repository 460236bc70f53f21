"""Text that decides results, against the JVM's own."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_array

from plain_java import in_java
from samples.files import AWKWARD
from samples.orchard import orchard
from wekabridge.numerics.java_random import draw_int
from wekabridge.numerics.java_text import double_text, fixed, quoted
from wekabridge.training.seeding import data_seeded
from wekabridge_arff import Attribute, Dataset

random = np.random.default_rng(0)
NUMBERS = [
    *(random.normal(size=500) * 10.0 ** random.integers(-9, 25, 500)).tolist(),
    *(random.integers(-3000, 3000, 500) / 2000).tolist(),
    *(random.integers(-30, 30, 100) / 2e6).tolist(),
    *(0.0, -0.0, 1e7, 1e-3, 5e-7, 0.005, 0.05, 0.5, 1.7e308, np.inf, -np.inf, np.nan),
]


def java_texts(numbers, labels):
    from jpype import JClass

    utils, double = JClass("weka.core.Utils"), JClass("java.lang.Double")
    texts = [(double.toString(x), *(utils.doubleToString(x, p) for p in (2, 6))) for x in numbers]
    return texts, [utils.quote(label) for label in labels]


def test_numbers_and_labels_are_written_as_weka_writes_them():
    texts, labels = in_java(java_texts, NUMBERS, AWKWARD)
    assert [(double_text(x), fixed(x, 2), fixed(x, 6)) for x in NUMBERS] == texts
    assert list(map(quoted, AWKWARD)) == labels


def java_draws(data):
    from wekabridge.java.instances import to_instances

    return [int(to_instances(data).getRandomNumberGenerator(s).nextInt()) for s in range(-20, 20)]


DATED = Dataset(
    [Attribute("when", "date"), Attribute("label", "nominal", ("it's 🏺", "b"))],
    [[1e12, 0], [0, 1]],
)


@pytest.mark.parametrize(
    "data", [orchard(), replace(orchard(), values=csr_array(orchard().values)), DATED]
)
def test_a_generator_is_seeded_from_a_row_as_in_weka(data):
    found = [draw_int(data_seeded(data, np.arange(len(data)), s), 0) for s in range(-20, 20)]
    assert found == in_java(java_draws, data)
