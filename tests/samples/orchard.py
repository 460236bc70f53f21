"""A small data set with what tends to go wrong: gaps, nominal attributes and unsorted labels."""

import numpy as np

from wekabridge_arff import Attribute, Dataset

LABELS = ("pear", "apple", "quince")


def orchard(rows=90, seed=0):
    random = np.random.RandomState(seed)
    fruit = random.randint(3, size=rows)
    values = np.column_stack(
        [
            random.normal(size=rows).round(2),
            (fruit + random.normal(scale=0.6, size=rows)).round(2),
            np.where(random.rand(rows) < 0.7, fruit, random.randint(3, size=rows)),
            random.randint(2, size=rows),
        ]
    )
    values[random.rand(*values.shape) < 0.06] = np.nan
    attributes = [
        Attribute("noise"),
        Attribute("mass"),
        Attribute("colour", "nominal", ("yellow", "green", "red")),
        Attribute("grade", "nominal", ("2", "1")),
        Attribute("fruit", "nominal", LABELS),
    ]
    return Dataset(attributes, np.column_stack([values, fruit]), relation="orchard")


def assert_same_bits(actual, expected):
    assert np.shape(actual) == np.shape(expected)
    np.testing.assert_array_equal(
        np.ascontiguousarray(actual).view(np.int64), np.ascontiguousarray(expected).view(np.int64)
    )


def by_mass(rows=90, seed=0):
    """The same rows, with the numeric ``mass`` as the class. A few of them lack it."""
    return orchard(rows, seed).with_class("mass")
