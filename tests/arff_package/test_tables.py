import csv
import gzip
import pickle

import numpy as np
import pytest
from hypothesis import given, settings

import wekabridge as wb
from samples.files import AWKWARD, FLAT, datasets, rows_of, workbook
from wekabridge_arff import (
    Attribute,
    DataError,
    Dataset,
    DataWarning,
    InputError,
    read,
    read_cells,
    read_like,
    write,
    write_csv,
)
from wekabridge_arff.tables import delimited

pytestmark = pytest.mark.filterwarnings("ignore::wekabridge_arff.DataWarning")

ROWS = [[1200.5, "dark, matte", "4"], [None, "gloss", "2"], [-3, None, "4"]]
CLEAN = 'size,glaze,class\n1200.5,"dark, matte",4\n,gloss,2\n-3,,4\n'
SEMICOLONS = "size;glaze;class\n1200,5;dark, matte;4\n;gloss;2\n-3;;4\n"
AS_SAVED = {
    "clean": CLEAN,
    "bom and crlf": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "semicolons": SEMICOLONS,
    "grouped thousands": SEMICOLONS.replace("1200,5", "1.200,50"),
    "quoted thousands": CLEAN.replace("1200.5", '"1,200.5"'),
    "tabs": SEMICOLONS.replace(";", "\t"),
    "pipes": SEMICOLONS.replace(";", "|"),
    "gaps": 'size,glaze,class\n1200.5,"dark, matte",4\n?,gloss,2\n-3,NA,4\n',
    "padding": 'size , glaze , class \n 1200.5 , "dark, matte" , 4\n , gloss , 2 \n-3, , 4\n',
    "title": "Pots fired in May\n\n" + CLEAN,
    "padded title": "Pots,,\nExported,2024,\n,,\n" + CLEAN,
    "units": CLEAN.replace("class\n", "class\nmm,,-\n"),
    "units in brackets": CLEAN.replace("class\n", "class\n[mg/dL],,\n"),
    "no units": CLEAN.replace("class\n", "class\n-,,\n"),
    "totals": CLEAN + "1197.5,Total,10\n",
    "totals and a note": CLEAN + "1197.5,Total,10\nSource: the kiln log,,\n",
    "a code with a point": CLEAN.replace("-3,,4", "-3,,4.0"),
    "separator hint": "sep=;\n" + SEMICOLONS,
    "blank rows": CLEAN.replace("\n", "\n\n,,\n"),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "r": '"","size","glaze","class"\n"1","1200.5","dark, matte",4\n"2",NA,"gloss",2\n"3","-3",NA,4',
    "r table": '"size","glaze","class"\n"1",1200.5,"dark, matte",4\n"2",NA,"gloss",2\n"3",-3,NA,4',
    "pandas": ',size,glaze,class\n0,1200.5,"dark, matte",4\n1,,gloss,2\n5,-3.0,,4\n',
    "weka": "size,glaze,class\n1200.5,'dark, matte',4\n?,gloss,2\n-3,?,4\n",
}


@pytest.mark.usefixtures("either_path")
@pytest.mark.parametrize("text", AS_SAVED.values(), ids=AS_SAVED)
def test_a_table_reads_the_same_however_it_was_saved(saved, text):
    data = read(saved(text))
    assert data.attributes == (
        Attribute("size"),
        Attribute("glaze", "nominal", ("dark, matte", "gloss")),
        Attribute("class", "nominal", ("4", "2")),
    )
    assert rows_of(data) == ROWS


@pytest.mark.usefixtures("either_path")
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", ": The file holds no table"),
        ("1,2,a\n3,4,b\n", ", line 1: the first row looks like data.*--no-header"),
        ("y,n,a\nn,n,b\ny,y,a\n", ", line 1: the first row looks like data"),
        ("a,a,c\n1,2,x\n", ", line 1: two columns are named 'a'"),
        ("a,b,c\n1,2,x\n1,2\n1,2,x\n", ", line 3, attribute 'c': the row ends after 2 of 3"),
        ("a,b,c\n1,2,x\n1,2,x,y\n", ", line 3: the row has 4 cells for 3 columns"),
        ("a,b,c,\n1,2,x,\n1,2,x,y\n", ", line 3: the row has 4 cells for 3 columns"),
        ('a,c\n1,x\n2,"y\n3,z\n', ", line 3: a quote"),
        ('a,c\n1,x\n2,"y', ", line 3: a quote"),
        ('a,c\n1,"x\n2,"y\n3,z\n', ", line 2: a quote"),
        ("a,c\n1,x\n2,x\n3o,x\n", ", line 4, attribute 'a': '3o' is not a number.*--nominal 'a'"),
        ("a,c\n" + "".join(f"${n},x\n" for n in range(30)), ", line 2, .* a number with a unit"),
        ('a,c\n"1,234",x\n', ", line 2, attribute 'a': '1,234' may have .*--decimal"),
        ("a;c\n1,5;x\n2.5;x\n3,5;x\n", ", line 3, attribute 'a': '2.5' has another decimal mark"),
        ("a,c\n01/02/2024,x\n", ", line 2, attribute 'a': .* the day or the month first"),
        ("a,c\n2024-01-02,x\n2024-01-03,x\n2024-02-30,x\n", ", line 4, .* is not a date"),
        ("a,c\n1,grès\n".encode("cp1252"), ", line 2: .*--encoding cp1252"),
        ("a,c\n1,x\n2,y\n3,z\n".encode("utf-16-le"), ", line 1: .*--encoding utf-16"),
    ],
)
def test_bad_or_ambiguous_tables_name_the_cause(saved, text, message):
    with pytest.raises(DataError, match=f"data.csv{message}"):
        read(saved(text))


@pytest.mark.usefixtures("either_path")
@pytest.mark.parametrize(
    ("cells", "kind", "values"),
    [
        (["potter's", "5' 3", "None"], "nominal", ["potter's", "5' 3", "None"]),
        (["2", "3", "5more", "2", "5more"], "nominal", ["2", "3", "5more", "2", "5more"]),
        (["+", "-", "-"], "nominal", ["+", "-", "-"]),
        (["9007199254740993", "1"], "nominal", ["9007199254740993", "1"]),
        (["1", "-", "n/a", "\N{MINUS SIGN}2e1", "inf"], "numeric", [1, None, None, -20, np.inf]),
        (["", "NA"], "numeric", [None, None]),
        (['"two\nlines"', '"a ""b"""'], "nominal", ["two\nlines", 'a "b"']),
        (["1970-01-02", "1970-01-01 01:00:00.5+01:00"], "date", [86_400_000, 500]),
        (["13/01/1970", "2/1/1970 0:01"], "date", [12 * 86_400_000, 86_460_000]),
        (["01/13/1970", "1/2/1970"], "date", [12 * 86_400_000, 86_400_000]),
        (["2.1.1970"], "date", [86_400_000]),
        (["2 Jan 1970"], "date", [86_400_000]),
        (["1.2.10", "1.3.11"], "nominal", ["1.2.10", "1.3.11"]),
    ],
)
def test_a_columns_type_follows_its_cells(saved, cells, kind, values):
    data = read(saved("a,c\n" + "".join(f"{cell},x\n" for cell in cells)))
    assert (data.attributes[0].kind, [row[0] for row in rows_of(data)]) == (kind, values)


@pytest.mark.usefixtures("either_path")
def test_the_options_settle_what_the_file_does_not(saved):
    path = saved('7,01,"1,234",2,note\n8,1,"2,000",4,other\n')
    options = {"header": False, "nominal": ["att2"], "string": "att5", "class_name": "att4"}
    data = read(path, ignore="att1", decimal=".", **options)
    assert rows_of(data) == [["01", 1234, "2", "note"], ["1", 2000, "4", "other"]]
    assert (data.labels, data.attributes[3].kind) == (("2", "4"), "string")
    assert read(path, decimal=",", **options).column(2).tolist() == [1.234, 2]
    assert read(saved("2019,2020\n1,2\n", "b.csv"), header=True).names == ("2019", "2020")
    assert read(saved("a,c,note\n1,2,x\n", "c.csv"), ignore=["note"]).labels == ("2",)
    with pytest.raises(DataError, match="both the class and ignored"):
        read(path, ignore="att4", **options)
    with pytest.raises(TypeError, match="'nominals'"):
        read(path, nominals=["att2"])


@pytest.mark.usefixtures("either_path")
def test_a_slip_far_down_is_still_found(saved):
    lines = [f"{row},{row}.5,x" for row in range(1500)]
    lines[1400] = "-,1400.5,x"
    assert read(saved("a,b,c\n" + "\n".join(lines))).missing_counts().tolist() == [1, 0, 0]
    lines[1450] = "1450,oops,x"
    with pytest.raises(DataError, match="line 1452, attribute 'b': 'oops'"):
        read(saved("a,b,c\n" + "\n".join(lines)))


def test_rows_that_only_resemble_units_or_totals_are_kept(saved):
    data = read(saved("name,x,c\nOats,-,a\nBran,1,a\nCorn,2,b\nTotal,7,b\n"))
    assert [row[0] for row in rows_of(data)] == ["Oats", "Bran", "Corn", "Total"]


def test_a_title_above_rows_that_are_mostly_gaps(saved):
    assert read(saved("Pots\nx,y,c\n1,,\n3,,\n4,,\n5,1,a\n")).names == ("x", "y", "c")


def test_a_measured_last_column_stays_numeric(saved):
    path = saved("a,price\n" + "".join(f"1,{row}.5\n" for row in range(30)))
    assert read(path).class_attribute.kind == "numeric"
    assert len(read(path, nominal="price").labels) == 30


def test_the_name_tells_the_format(saved):
    assert rows_of(read(saved(gzip.compress(CLEAN.encode()), "POTS.CSV.GZ"))) == ROWS
    assert rows_of(read(saved(" 1  2.5 x \n10 3   y\n", "a.data"), header=False))[1] == [10, 3, "y"]
    with pytest.raises(DataError, match=r"a\.json: .* one of \.arff, \.csv"):
        read(saved("{}", "a.json"))
    with pytest.raises(InputError, match=r"end its name with \.arff"):
        write(read(saved(CLEAN)), "pots.xlsx")


def test_cells_can_be_read_as_text_with_their_lines(saved):
    assert read_cells(saved("a;b\n\n01;NA\n")) == (("a", "b"), [(3, ["01", None])])


def test_no_text_becomes_a_formula(tmp_path):
    texts = ["=1+1", "+a", "-2+3", "@x", "\t=1", " =1", "a;=1", "-2", "-", "'=1"]
    expected = ["'=1+1", "'+a", "'-2+3", "'@x", "'\t=1", "' =1", "a;=1", "-2", "-", "''=1"]
    data = Dataset(
        [Attribute("=x"), Attribute("c", "nominal", texts)], [[-1.5, i] for i in range(10)]
    )
    write(data, tmp_path / "a.csv")
    write_csv(tmp_path / "b.csv", data.names, rows_of(data))
    for path in (tmp_path / "a.csv", tmp_path / "b.csv"):
        with path.open(newline="") as file:
            assert list(csv.reader(file)) == [["'=x", "c"], *(["-1.5", text] for text in expected)]
        assert '"a;=1"' in path.read_text()
        assert read(path).digest == data.digest


@pytest.mark.parametrize("name", ["a.csv", "a.tsv.gz"])
def test_awkward_labels_weights_and_empty_rows_come_back(tmp_path, name):
    values = [[index / 7, index] for index in range(len(AWKWARD))] + [[np.nan, np.nan]]
    for weights in (None, np.arange(len(values)) / 3):
        data = Dataset([Attribute("x"), Attribute("c", "nominal", AWKWARD)], values, weights)
        write(data, tmp_path / name)
        assert read(tmp_path / name).digest == data.digest


@settings(max_examples=60)
@given(data=datasets(FLAT))
def test_csv_keeps_every_value(data, scratch):
    named = [Attribute(**vars(each) | {"name": f"a{i}"}) for i, each in enumerate(data.attributes)]
    data = Dataset(named, data.values, data.weights)
    write(data, scratch / "a.csv")
    copy = read_like(scratch / "a.csv", data).data
    assert repr(rows_of(copy)) == repr(rows_of(data))
    assert copy.weights.tolist() == data.weights.tolist()


def test_workbooks(tmp_path, saved):
    pots = [["Pots"], [], ["size ", "glaze", "class"], *([a, b, int(c)] for a, b, c in ROWS)]
    slip = [["a", "c"], [1, "x"], [2, "x"], ["3o", "x"]]
    path = workbook(tmp_path / "a.xlsx", {"empty": [], "pots": pots, "slip": slip})
    assert read(path).digest == read(saved(CLEAN)).digest
    with pytest.raises(DataError, match=r"a.xlsx, line 6, attribute 'a'"):
        read(path, sheet="slip")
    with pytest.raises(DataError, match=r"no sheet named 'pot'. Did you mean pots"):
        read(path, sheet="pot")
    with pytest.raises(DataError, match=r"b.xlsx: This is not a workbook"):
        read(saved(CLEAN, "b.xlsx"))


@pytest.mark.parametrize(
    "items",
    [["size=1-3", "class=4:no,5:yes"], {"size": [1, 2, 3], "class": {4: "no", 5: "yes"}}],
)
def test_lucs_items_become_labels(saved, items):
    data = read(saved("1 5\n4\n\n3 4 \n", "a.num"), items=items)
    assert rows_of(data) == [["1", "yes"], [None, "no"], ["3", "no"]]
    assert data.attributes[0].labels == ("1", "2", "3")


@pytest.mark.parametrize(
    ("items", "message"),
    [
        (None, "Add --items"),
        (["a=1"], "line 2: the item '2' is in none"),
        (["a=1,2"], "line 2, attribute 'a': 2 is the row's second item"),
        (["a=1,2", "b=2"], "Item 2 is in two groups"),
        (["1,2"], "not a group of items"),
    ],
)
def test_lucs_groups_have_to_fit(saved, items, message):
    with pytest.raises(InputError, match=message):
        read(saved("1\n1 2\n", "a.num"), items=items)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("breast-cancer-wisconsin.data", {"header": False, "ignore": "att1"}),
        ("as-saved/excel_blank_missing.xlsx", {"ignore": "code"}),
        ("as-saved/pandas_index_floats.csv", {"ignore": "f0"}),
        ("as-saved/r_mlbench_quoted_na.csv", {"ignore": "Id"}),
        ("as-saved/semicolon_no_id.csv", {}),
    ],
)
def test_wisconsin_as_people_saved_it(outside_data, name, options):
    expected = wb.load_wisconsin().drop_missing() if "pandas" in name else wb.load_wisconsin()
    data = read(outside_data / "wisconsin" / name, **options)
    np.testing.assert_array_equal(data.values, expected.values)


@pytest.mark.usefixtures("either_path")
def test_the_escapes_of_wekas_csv_saver(tmp_path):
    path = tmp_path / "weka.csv"
    path.write_text("note,class\n" + r"'two\nlines\tand \\n, it\'s 5\%',a" + "\nplain,b\n")
    assert read(path).attributes[0].labels == ("two\nlines\tand \\n, it's 5%", "plain")


def test_a_large_file_from_wekas_csv_saver_is_read_in_bulk(saved, monkeypatch):
    monkeypatch.setattr(delimited, "BULK_FROM", 0)
    monkeypatch.delattr(delimited, "text_columns")
    data = read(saved("size,glaze\n1,'dark, matte'\n?,5\"\n"))
    assert rows_of(data) == [[1, "dark, matte"], [None, '5"']]


@pytest.mark.parametrize("slip", ["Café noir", "café noir.", "café  noir"])
@pytest.mark.parametrize("class_name", ["glaze", "gene"])
def test_one_label_in_two_spellings_is_refused(saved, slip, class_name):
    path = saved(f"glaze,gene\ncafé noir,Aa\ngloss,aa\n{slip},AA\n")
    with pytest.raises(DataError, match=r"line 4, attribute 'glaze'.*spelling of 'café noir'"):
        read(path, class_name=class_name)
    kept = read(path, class_name=class_name, nominal="glaze")
    assert [len(attribute.labels) for attribute in kept.attributes] == [3, 3]


def test_what_was_passed_over_stays_with_the_data(saved):
    rows = "id,size,class\n" + "".join(f"{row},{row % 3},{'ab'[row % 2]}\n" for row in range(12))
    path = saved("Pots\n" + rows)
    with pytest.warns(DataWarning, match="data.csv: Skipped line 1 as a title: 'Pots'") as caught:
        data = read(path)
    assert caught[0].filename == __file__
    assert data.digest == read(saved(rows, "clean.csv")).digest
    with pytest.warns(DataWarning, match="as a title"):
        matched = read_like(path, data).data
    derived = [data.take([0]), data.keep([0]), data.without("id"), data.with_class("size")]
    derived += [*data.split(50), data.drop_missing(), data.matched_to(data.without("id"))]
    for each in (*derived, matched, pickle.loads(pickle.dumps(data))):
        assert (each.source, each.passed_over) == (
            str(path),
            ("Skipped line 1 as a title: 'Pots'.",),
        )
    assert data.notes[0] == data.passed_over[0]
    assert "--ignore id." in data.notes[1]
    assert data.without("id").notes == data.passed_over


@pytest.mark.usefixtures("either_path")
def test_columns_are_chosen_by_wekas_ranges(saved):
    path = saved("a,b,1,d,e\n1,02,3,4,5\n")
    assert read(path, ignore="2,4-last").names == ("a", "1")
    assert read(path, ignore=["1", "first"]).names == ("b", "d", "e")
    assert rows_of(read(path, nominal="first-last")) == [["1", "02", "3", "4", "5"]]
    for bad in ("0", "6", "3-2"):
        with pytest.raises(DataError, match="range within 1-5"):
            read(path, ignore=bad)
