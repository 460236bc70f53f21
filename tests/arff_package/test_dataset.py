import pickle
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from scipy.sparse import csr_array, eye_array

import wekabridge as wb
from samples.files import datasets, rows_of
from wekabridge_arff import Attribute, DataError, Dataset, InputError

X, C = Attribute("x"), Attribute("c", "nominal", ("a", "b"))


def test_the_bundled_wisconsin_data():
    data = wb.load_wisconsin()
    assert (data.names[0], data.names[5], data.labels) == (
        "clump_thickness",
        "bare_nuclei",
        ("benign", "malignant"),
    )
    assert data.missing_counts().tolist() == [0, 0, 0, 0, 0, 16, 0, 0, 0, 0]
    assert np.bincount(data.column(9).astype(int)).tolist() == [458, 241]
    assert np.bincount(data.drop_missing().column(9).astype(int)).tolist() == [444, 239]


@pytest.mark.parametrize(("percent", "counts"), [(50, [222, 119]), (70, [133, 72]), (80, [89, 48])])
def test_a_split_is_stratified_seeded_and_complete(percent, counts):
    data = wb.load_wisconsin().drop_missing()
    train, test = data.split_rows(percent, seed=7)
    assert np.bincount(data.column(9)[test].astype(int)).tolist() == counts
    assert sorted([*train, *test]) == list(range(683))
    assert np.array_equal(data.split(percent, seed=7)[1].values, data.values[test])
    assert set(data.split_rows(percent, seed=-7)[1]) != set(test)


@pytest.mark.parametrize(
    ("percent", "seed", "target", "message"),
    [
        (100, 1, "c", "between 0 and 100"),
        (np.nan, 1, "c", "between 0 and 100"),
        (0.8, 1, "c", "no training rows. Give a percentage"),
        (99, 1, "c", "no test rows"),
        (50, 1.5, "c", "whole number"),
        (50, 2**32, "c", "32 bits"),
        (50, 1, "x", "'x' is numeric"),
    ],
)
def test_an_impossible_split_is_refused(percent, seed, target, message):
    data = Dataset([X, C], [[1, 0], [2, 0], [3, 1], [4, 1]]).with_class(target)
    with pytest.raises(InputError, match=message):
        data.split(percent, seed=seed)


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Attribute("a", "text"), "the kind is one of"),
        (lambda: Attribute("a", "nominal", ("x", "x")), "'x' is declared twice"),
        (lambda: Attribute("a", "nominal", (1, 2)), "labels must be text"),
        (lambda: Attribute("a", labels=("x",)), "numeric attribute has no labels"),
        (lambda: Attribute("a", "relational"), "At least one attribute"),
        (lambda: Attribute("a", "relational", attributes=[X], bags=[Dataset([C], [])]), "differ"),
        (lambda: Dataset([X, X], [[1, 2]]), "Two attributes are named 'x'"),
        (lambda: Dataset([X], [[1, 2]]), "Expected 1 columns"),
        (lambda: Dataset([X], [["a"]]), "array of numbers"),
        (lambda: Dataset([X], [[1]], [1, 2]), "Expected 1 weights"),
        (lambda: Dataset([X], [[1]], [np.nan]), "row 1: the weight is missing"),
        (lambda: Dataset([X], [[1]], class_index=1), "class index 1"),
        (lambda: Dataset([X, C], [[1, 0], [1, 2]]), "row 2, attribute 'c': 2 is not the index"),
        (lambda: Dataset([X, C], csr_array([[1, 0.5]])), "row 1, attribute 'c': 0.5 is not"),
        (lambda: Dataset([X, C], []).without("cc"), "Did you mean c"),
    ],
)
def test_parts_that_do_not_fit_are_refused(build, message):
    with pytest.raises(DataError, match=message):
        build()


def test_take_accepts_a_mask():
    data = Dataset([X], [[5], [6], [7]], [1, 2, 3]).take([True, False, True])
    assert (rows_of(data), data.weights.tolist()) == ([[5], [7]], [1, 3])


@settings(max_examples=40)
@given(datasets())
def test_the_digest_does_not_depend_on_storage(data):
    assert (
        Dataset(data.attributes, np.asfortranarray(data.dense()), data.weights).digest
        == data.digest
    )
    assert pickle.loads(pickle.dumps(data.take(range(len(data))))).digest == data.digest


def test_the_digest_tells_any_two_contents_apart():
    def bag(cell):
        return Attribute("b", "relational", attributes=[X], bags=[Dataset([X], [[cell]])])

    variants = [
        *(Dataset([X, C], [[cell, 0]]) for cell in (0.0, -0.0, 1.0, np.nan)),
        Dataset([X, C], [[0, 1]]),
        Dataset([X, C], [[0, 0]], [2]),
        Dataset([X, C], [[0, 0]], class_index=0),
        Dataset([X, C], [[0, 0], [0, 0]]),
        Dataset([X, Attribute("c", "nominal", ("b", "a"))], [[0, 0]]),
        *(Dataset([X, Attribute("s", "string", (text,))], [[0, 0]]) for text in "ab"),
        *(Dataset([X, bag(cell)], [[0, 0]]) for cell in (1, 2)),
    ]
    assert len({data.digest for data in variants}) == len(variants)


def test_sparse_data_is_never_made_dense():
    size = 4000
    values = eye_array(size, format="lil")
    values[5, 7] = np.nan
    data = Dataset([*(Attribute(f"w{index}") for index in range(size - 1)), C], values)
    swapped = Dataset([*data.attributes[:-1], Attribute("c", "nominal", ("b", "a"))], [])
    tracemalloc.start()
    complete = data.drop_missing()
    results = [complete, *data.split(50), data.without("w3"), data.matched_to(swapped)]
    column, digest = data.column(7), data.digest
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert all(result.is_sparse for result in results)
    assert (len(complete), np.nansum(column), len(digest)) == (size - 1, 1, 32)
    assert peak < size * size * 8 / 20
