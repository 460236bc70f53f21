"""Text that decides results, against the JVM's own."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_array

from plain_java import in_java
from samples.files import AWKWARD
from samples.orchard import orchard
from wekabridge.numerics.java_random import draw_int
from wekabridge.numerics.java_text import aligned, double_text, fixed, quoted
from wekabridge.training import Table
from wekabridge.training.seeding import Seeder, data_seeded
from wekabridge_arff import Attribute, Dataset

random = np.random.default_rng(0)
NUMBERS = [
    *(random.normal(size=500) * 10.0 ** random.integers(-9, 25, 500)).tolist(),
    *(random.integers(-3000, 3000, 500) / 2000).tolist(),
    *(random.integers(-30, 30, 100) / 2e6).tolist(),
    *(float(f"{digits}e{power}") for digits in range(1, 400, 7) for power in range(17, 24)),
    *(
        2.70209343744e21,
        -1e23,
        0.0,
        -0.0,
        1e7,
        1e-3,
        5e-7,
        0.005,
        0.05,
        0.5,
        1.7e308,
        np.inf,
        -np.inf,
        np.nan,
    ),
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


def java_columns(numbers):
    from jpype import JClass

    utils = JClass("weka.core.Utils")
    return [[utils.doubleToString(x, *shape) for shape in SHAPES] for x in numbers]


SHAPES = [(12, 4), (6, 0), (10, 9), (10, 10)]


def test_numbers_are_lined_up_as_weka_lines_them_up():
    found = [[aligned(x, *shape) for shape in SHAPES] for x in NUMBERS]
    assert found == in_java(java_columns, NUMBERS)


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


def java_draws_by_row(data):
    from jpype import JClass

    from wekabridge.java.instances import to_instances

    rows, part = to_instances(data), JClass("weka.core.Instances")
    return [int(part(rows, i, 1).getRandomNumberGenerator(3).nextInt()) for i in range(len(data))]


# Halves of a millionth: some exact, most just above or below.
HALVES = [*np.arange(-9, 9) / 128, *(random.integers(-(10**9), 10**9, 300) + 0.5) / 1e6]
SINGLE_NUMBERS = Dataset(
    [Attribute("x"), Attribute("y")], [[x, 1] for x in (*NUMBERS, *HALVES, 999999999.9999996)]
)


@pytest.mark.parametrize("data", [SINGLE_NUMBERS, orchard().keep([4, 0, 2]), DATED])
def test_a_forests_quicker_seeding_hashes_the_same_text(data):
    seeder = Seeder(Table(data, 0))
    generators = [seeder.generator(data.predictors, np.array([i]), 3) for i in range(len(data))]
    assert [draw_int(each, 0) for each in generators] == in_java(java_draws_by_row, data)
