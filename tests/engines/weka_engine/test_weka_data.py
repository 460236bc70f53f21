import gzip
from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_array

from plain_java import in_java
from wekabridge.api import make_pipeline
from wekabridge.specs import CrossValidation
from wekabridge_arff import Attribute, DataError, Dataset

EVERY_KIND = """@relation 'fired pots'
@attribute height numeric {0.5}
@attribute glaze {matte, 'grün 🏺'}
@attribute note string
@attribute fired date 'dd/MM/yyyy'
@attribute sold date
@attribute readings relational
  @attribute heat numeric
@end readings
@data
0.1, 'grün 🏺', 'blue rim', 02/01/1970, 1970-01-01T00:00:01, '20\\n?', {2.5}
?, matte, ?, ?, ?, '7'
"""


def there_and_back(data):
    from wekabridge.java.instances import to_dataset, to_instances

    return to_dataset(to_instances(data))


def assert_every_kind(data):
    assert data.relation == "fired pots"
    assert data.attributes[:5] == (
        Attribute("height", weight=0.5),
        Attribute("glaze", "nominal", ("matte", "grün 🏺")),
        Attribute("note", "string", ("blue rim",)),
        Attribute("fired", "date", date_format="dd/MM/yyyy"),
        Attribute("sold", "date"),
    )
    nan = np.nan
    expected = [[0.1, 1, 0, 86_400_000, 1000, 0], [nan, 0, nan, nan, nan, 1]]
    np.testing.assert_array_equal(data.values, expected)
    assert data.weights.tolist() == [2.5, 1]
    readings = data.attributes[5]
    assert readings.attributes == (Attribute("heat"),)
    np.testing.assert_array_equal(readings.bags[0].values, [[20], [nan]])
    np.testing.assert_array_equal(readings.bags[1].values, [[7]])


def test_every_kind_of_attribute_crosses_both_ways(engine, tmp_path):
    (tmp_path / "pots.arff.gz").write_bytes(gzip.compress(EVERY_KIND.encode()))
    data = engine.read_arff(tmp_path / "pots.arff.gz")
    assert_every_kind(data)
    assert_every_kind(in_java(there_and_back, data))


def test_doubles_keep_their_bits(engine):
    values = np.array([[0.1 + 0.2, -0.0, 5e-324], [np.inf, 1.7976931348623157e308, 1 / 3]])
    data = Dataset(map(Attribute, "abc"), np.asfortranarray(values), [0, 1e-300], class_index=1)
    data.values.flags.writeable = False
    back = in_java(there_and_back, data)
    assert (back.values.tobytes(), back.class_index) == (values.tobytes(), 1)
    assert back.weights.tolist() == [0, 1e-300]


def test_sparse_rows_stay_sparse(engine, tmp_path):
    header = "@relation r\n@attribute a numeric\n@attribute b numeric\n@attribute c {x,y}\n@data\n"
    (tmp_path / "sparse.arff").write_text(header + "{1 3, 2 y}, {2}\n{}\n{0 ?}\n4,0,x\n")
    data = engine.read_arff(tmp_path / "sparse.arff")
    for each in (data, in_java(there_and_back, data)):
        assert each.values.nnz == 4
        np.testing.assert_array_equal(
            each.dense(), [[0, 3, 1], [0, 0, 0], [np.nan, 0, 0], [4, 0, 0]]
        )
        assert each.weights.tolist() == [2, 1, 1, 1]


def test_sparse_and_dense_data_evaluate_alike(engine, mixed):
    sparse = replace(mixed, values=csr_array(mixed.values))
    results = [
        engine.evaluate(data, make_pipeline(data, "J48"), CrossValidation(3)).predictions
        for data in (mixed, sparse)
    ]
    np.testing.assert_array_equal(results[0].probabilities, results[1].probabilities)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("@relation r\n@attribute a {x}\n@data\ny\n", "nominal value not declared.*line 4"),
        ("@relation r\n@attribute a numeric", "premature end of file"),
        ("@relation r\n@attribute a {x,", "premature end|expected"),
        ("", "premature end of file"),
        (None, "No such file"),
    ],
)
def test_a_refused_file_has_wekas_message(engine, tmp_path, text, message):
    if text is not None:
        (tmp_path / "bad.arff").write_text(text)
    with pytest.raises(DataError, match=rf"bad\.arff: .*({message})"):
        engine.read_arff(tmp_path / "bad.arff")
