import gzip

import numpy as np
import pytest
from hypothesis import given, settings
from scipy.sparse import csr_array

from samples.files import AWKWARD, contents, datasets, rows_of
from wekabridge_arff import Attribute, DataError, Dataset, read, write
from wekabridge_arff.verification import verify, verify_with_liac


@settings(max_examples=120)
@given(data=datasets())
def test_every_bit_comes_back_through_our_reader_and_through_weka(data, weka, scratch):
    path = scratch / "data.arff"
    write(data, path)
    for copy in (read(path), weka.read_arff(path)):
        assert contents(copy) == contents(data)
        assert copy.relation == data.relation
    assert verify(data, path, "WEKA", weka.read_arff).agrees


def test_random_doubles_and_awkward_text_in_a_large_file(weka, tmp_path):
    random = np.random.default_rng(1)
    doubles = random.integers(0, 2**64, (10_000, 5), np.uint64).view(np.float64)
    doubles[np.isnan(doubles)] = np.nan
    codes = random.integers(0, len(AWKWARD), (10_000, 2))
    attributes = [Attribute(f"x{index}") for index in range(5)]
    attributes += [Attribute("s", "string", AWKWARD), Attribute("c", "nominal", AWKWARD)]
    data, path = Dataset(attributes, np.hstack([doubles, codes])), tmp_path / "large.arff"
    write(data, path)
    assert path.stat().st_size > 2**20
    assert contents(read(path)) == contents(weka.read_arff(path)) == contents(data)
    assert verify_with_liac(data, path).agrees


def test_the_file_is_plain_to_read(tmp_path):
    attributes = [Attribute("rim height"), Attribute("glaze", "nominal", ("?", "matte"), weight=2)]
    write(Dataset(attributes, [[5, 0], [1e-20, np.nan]], [1, 0.5], "pots"), tmp_path / "a.arff.gz")
    assert gzip.decompress((tmp_path / "a.arff.gz").read_bytes()).decode() == (
        "@relation pots\n\n@attribute 'rim height' numeric\n@attribute glaze {'?',matte} {2}\n\n"
        "@data\n5,'?'\n1e-20,?,{0.5}\n"
    )


def test_a_sparse_row_always_spells_its_string(tmp_path):
    data = Dataset(
        [Attribute("s", "string", ("a", "b")), Attribute("x")], csr_array([[1, 0], [0, 2]])
    )
    write(data, tmp_path / "a.arff")
    assert (tmp_path / "a.arff").read_text().endswith("@data\n{0 b}\n{0 a,1 2}\n")


@pytest.mark.parametrize(
    ("instant", "pattern"), [(0, "dd/MM/yyyy"), (1, "yyyy-MM-dd'T'HH:mm:ss.SSS")]
)
def test_a_date_pattern_is_kept_unless_it_would_lose_time(tmp_path, instant, pattern):
    write(
        Dataset([Attribute("d", "date", date_format="dd/MM/yyyy")], [[instant]]),
        tmp_path / "a.arff",
    )
    copy = read(tmp_path / "a.arff")
    assert (copy.attributes[0].date_format, rows_of(copy)) == (pattern, [[instant]])


@pytest.mark.parametrize(
    ("attribute", "cell", "message"),
    [
        (Attribute("d", "date"), 0.5, "'d' holds a value that is not a whole number"),
        (Attribute("s", "string", ("\udc80",)), 0, "not valid Unicode"),
    ],
)
def test_a_failed_write_leaves_the_old_file(saved, attribute, cell, message):
    path = saved("old", "a.arff")
    with pytest.raises(DataError, match=message):
        write(Dataset([attribute], [[cell]]), path)
    assert path.read_text() == "old"
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    ("old", "new", "difference"),
    [
        (
            "0.1,t",
            "0.10000000000000002,t",
            "row 1, attribute 'x': 0.10000000000000002 in place of 0.1",
        ),
        ("-0,u", "0,u", "row 2, attribute 'x': 0.0 in place of -0.0"),
        ("-0,u", "-0,v", "row 2, attribute 's': 'v' in place of 'u'"),
        ("-0,u", "-0,t", "row 2, attribute 's': 't' in place of 'u'"),
        ("-0,u", "?,u", "row 2, attribute 'x': a missing value in place of -0.0"),
        ("-0,u", "-0,u,{2}", "row 2: the weight 2.0 in place of 1.0"),
        ("-0,u", "", "1 rows in place of 2"),
        ("x numeric", "y numeric", "the declaration ('y'"),
        ("-0,u", "-0", "refuses the file"),
    ],
)
def test_verification_notices_any_change(tmp_path, old, new, difference):
    data = Dataset([Attribute("x"), Attribute("s", "string", ("t", "u"))], [[0.1, 0], [-0.0, 1]])
    path = tmp_path / "a.arff"
    write(data, path)
    path.write_text(path.read_text().replace(old, new))
    verdict = verify(data, path, "ours", read)
    assert verdict.agrees is False
    assert difference in verdict.detail
    assert verify_with_liac(data, path).agrees is False
