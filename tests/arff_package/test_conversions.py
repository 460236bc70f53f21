import datetime
import decimal

import arff
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from scipy.sparse import csc_matrix, csr_array

from samples.files import FLAT, contents, datasets, rows_of
from wekabridge_arff import (
    Attribute,
    DataError,
    Dataset,
    from_arrays,
    from_frame,
    from_liac,
    read,
    to_arrays,
    to_frame,
    to_liac,
    write,
)

HEADER = [
    Attribute("x"),
    Attribute("s", "string", ("u", "v")),
    Attribute("c", "nominal", ("a", "b")),
]
VALUES = [[0.1, 1, 1], [np.nan, 0, 0], [0, np.nan, np.nan], [0, 0, 0]]
FRAME = pd.DataFrame(
    {
        "count": pd.array([1, None], "Int64"),
        "money": [decimal.Decimal("1.5"), None],
        "grade": pd.Categorical(["low", None], ["high", "low"]),
        "flag": [True, False],
        "word": ["?", None],
        "serial": [2**53 + 1, 1],
        "moment": pd.to_datetime(["1970-01-01 01:00:01+01:00", None]),
        "day": [datetime.date(1970, 1, 2), None],
        "class": [4, 2],
    },
    index=[7, 3],
)


def test_each_dtype_finds_its_kind_in_a_frame_and_in_parquet(tmp_path):
    FRAME.to_parquet(tmp_path / "a.parquet")
    for data in (from_frame(FRAME), read(tmp_path / "a.parquet")):
        assert rows_of(data) == [
            [1, 1.5, "low", "True", "?", "9007199254740993", 1000, 86_400_000, "4"],
            [None, None, None, "False", None, "1", None, None, "2"],
        ]
        assert (data.attributes[2].labels, data.labels) == (("high", "low"), ("4", "2"))
        assert [data.attributes[index].kind for index in (0, 6, 7)] == ["numeric", "date", "date"]


def test_a_frame_takes_the_column_options():
    frame = pd.DataFrame({"y": [1.0, 0.0], "note": ["a", "b"], "lists": [[1], [2]], "x": [5, 6]})
    data = from_frame(frame.rename_axis("id"), class_name="y", string="note", ignore="lists")
    assert rows_of(data) == [[0, "1", "a", 5], [1, "0", "b", 6]]
    assert (data.labels, data.attributes[2].kind) == (("1", "0"), "string")
    with pytest.raises(DataError, match="'lists' holds lists"):
        from_frame(frame)


def test_to_frame_uses_pandas_own_types():
    frame = to_frame(Dataset([*HEADER, Attribute("d", "date")], [[0.5, 1, 0, 1000]], [2]))
    assert frame.iloc[0].tolist() == [2, 0.5, "v", "a", pd.Timestamp("1970-01-01 00:00:01")]
    assert (frame.columns[0], list(frame["c"].cat.categories)) == ("{weight}", ["a", "b"])


@settings(max_examples=50)
@given(data=datasets(FLAT))
def test_frames_and_parquet_keep_everything(data, scratch):
    data = data.with_class(data.names[0])
    write(data, scratch / "a.parquet")
    for copy in (from_frame(to_frame(data)), read(scratch / "a.parquet")):
        assert contents(copy) == contents(data)
        assert (copy.digest, copy.relation) == (data.digest, data.relation)


def test_files_that_are_not_parquet_or_too_new_are_refused(saved):
    with pytest.raises(DataError, match=r"a.parquet: This is not a Parquet file"):
        read(saved("a,b\n", "a.parquet"))
    frame = to_frame(Dataset(HEADER, VALUES))
    frame.attrs["wekabridge"]["version"] = 2
    with pytest.raises(DataError, match="newer wekabridge"):
        from_frame(frame)


@pytest.mark.parametrize("kind", [np.array, csc_matrix])
def test_arrays_go_in_and_come_out(kind):
    data = from_arrays(kind([[0, 1.5], [2, 0], [0, 0]]), [4, None, 2.0], names="pq")
    assert rows_of(data) == [[0, 1.5, "4"], [2, 0, None], [0, 0, "2"]]
    X, y = to_arrays(data)
    assert data.is_sparse == hasattr(X, "nnz") == (kind is csc_matrix)
    assert (X.shape, X[0, 1], y.tolist()) == ((3, 2), 1.5, ["4", None, "2"])
    with pytest.raises(DataError, match="Expected 3 class values"):
        from_arrays(X, [1, 2])


@pytest.mark.parametrize(
    ("kind", "form"), [(np.array, arff.DENSE), (csr_array, arff.LOD), (csr_array, arff.COO)]
)
def test_liac_dictionaries_go_through_liac_and_back(kind, form):
    data = Dataset(HEADER, kind(VALUES), relation="pots")
    copy = from_liac(arff.loads(arff.dumps(to_liac(data)), return_type=form))
    assert contents(copy) == contents(data)
    assert (copy.is_sparse, copy.relation) == (data.is_sparse, "pots")


def test_what_liac_or_a_table_cannot_hold_is_refused(tmp_path):
    with pytest.raises(DataError, match="no date attributes or row weights"):
        to_liac(Dataset([Attribute("d", "date")], [[0]], [2]))
    with pytest.raises(DataError, match="row 2, attribute 'c': 'z' is not one of 'a'"):
        from_liac({"attributes": [("c", ["a"])], "data": [["a"], ["z"]]})
    bags = Dataset([Attribute("b", "relational", attributes=HEADER)], [])
    with pytest.raises(DataError, match="Only ARFF can hold the relational attribute 'b'"):
        write(bags, tmp_path / "a.csv")
