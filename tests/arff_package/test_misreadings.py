"""Tables that are easy to misread. The files in faults/ were made up for this project."""

import csv
import io
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wekabridge as wb
from samples.files import rows_of, workbook
from wekabridge_arff import Attribute, DataError, Dataset, read, read_like, write

FAULTS = Path(__file__).with_name("faults")

pytestmark = [
    pytest.mark.filterwarnings("ignore::wekabridge_arff.DataWarning"),
    pytest.mark.usefixtures("either_path"),
]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("first_row_censored.csv", r"line 2, attribute 'psa': '<0.1' is not a number"),
        ("first_row_unknown.csv", r"line 2, attribute 'age': 'unknown' is not a number"),
        ("class_named_na.csv", r"line 2, .* a label or a missing value.*--nominal 'region'.* \?"),
        ("units_in_cells.csv", r"line 2, attribute 'weight': '55.5 kg' is a number with a unit"),
        ("whole_number_target.csv", r"24 different .*--numeric 'rings'.*--nominal 'rings'"),
        ("error_cell.xlsx", r"line 5, attribute 'x': '#DIV/0!' is a formula's error"),
        ("formula_without_value.xlsx", r"cell B2 of the sheet 'S' has a formula and no value"),
        ("stray_cell.ods", r"row 90,004 and column 1,001"),
    ],
)
def test_what_is_unclear_is_refused(name, message):
    with pytest.raises(DataError, match=f"{name}.*{message}"):
        read(FAULTS / name)


def test_the_offered_options_settle_it():
    regions = read(FAULTS / "class_named_na.csv", nominal="region")
    assert (regions.labels, len(regions.drop_missing())) == (("NA", "EU", "AS"), 30)
    assert rows_of(read(FAULTS / "first_row_censored.csv", nominal="psa"))[0] == ["<0.1", "-"]
    counts = FAULTS / "whole_number_target.csv"
    assert read(counts, numeric="last").column(2)[:3].tolist() == [3, 10, 17]
    assert len(read(counts, nominal="rings").labels) == 24
    assert len(read(FAULTS / "error_cell.xlsx", ignore="x")) == 12


def test_a_last_row_rated_average_is_data():
    data = read(FAULTS / "last_row_average.csv")
    assert (len(data), rows_of(data)[-1], data.passed_over) == (30, [2020, 303, "Average"], ())


def test_an_unnamed_column_that_repeats_is_data():
    data = read(FAULTS / "unnamed_first_column.csv")
    assert (data.names, data.column(0)[:4].tolist()) == (("att1", "x", "class"), [45, 61, 45, 30])


def test_spellings_that_look_the_same_are_one_label(saved):
    for options in ({}, {"nominal": "2-3"}):
        data = read(FAULTS / "invisible_spellings.csv", **options)
        assert (data.attributes[1].labels, data.labels) == (
            ("Old Town", "Harbour"),
            ("bénin", "malin"),
        )
    test = saved("x,clinic,outcome\n1,Old\xa0Town\u200b,be\u0301nin\n")
    assert rows_of(read_like(test, data).data) == [[1, "Old Town", "bénin"]]
    assert read(test).labels == ("be\u0301nin",)


def test_a_hidden_sheet_is_read_only_on_request():
    data = read(FAULTS / "hidden_sheet.xlsx")
    assert data.names == ("x", "y", "class")
    assert "Read the sheet 'Data' and left out 'Lists'" in data.passed_over[0]
    assert read(FAULTS / "hidden_sheet.xlsx", sheet="Lists").names == ("code", "name")


def cases(name):
    return read_like(FAULTS / name, wb.load_wisconsin(), class_optional=True)


def test_cases_keep_their_ids(saved):
    assert cases("page_unnamed_id.csv").extras["att1"][:2] == ["1000025", "1002945"]
    assert cases("page_empty_case.csv").extras["ID"][2] == "999"
    numbered = saved(",x,c\n1,5,a\n2,6,b\n")
    assert read_like(numbered, read(numbered)).extras == {"att1": ["1", "2"]}
    assert cases("page_padded_id.xlsx").extras["ID"][:2] == ["00001", "00002"]


def test_cases_on_a_second_sheet_are_said_to_be_left():
    (note,) = cases("page_two_sheets.xlsx").data.passed_over
    assert note.startswith("Read the sheet 'Jan' and left out 'Feb'")


@pytest.mark.parametrize(
    ("text", "option", "message"),
    [
        ("x,c\n1,a\n2,b\n3,Total\n", {"nominal": "c"}, "line 4, .*'Total' may be data.*--nominal"),
        ("x,c\n1,a\n3,b\n2,Average\n", {"nominal": "c"}, "line 4, .*'Average' may be data"),
        ("n,x,c\na,1,p\nb,2,q\nTotal,3,p\n", {"nominal": "n"}, "line 4, .*'Total' may be data"),
        (",x,c\n7,1,a\n2,1,b\n4,1,a\n", {"numeric": "att1"}, "--ignore att1.*--numeric att1"),
        (",x,c\n0,1,a\n1,1,b\n0,1,a\n", {"numeric": "1"}, "--ignore att1.*--numeric att1"),
        ("r,c\nEU,a\n NA,b\nAS,a\n", {"nominal": "r"}, "line 3, .* a label or a missing value"),
        ('x,c\n1,"EU"\n2,"NA"\n3,"AS"\n', {"nominal": "c"}, "line 3, .* a label or a missing"),
        ("x,c\n1,a\n2,#REF!\n3,b\n", {"nominal": "c"}, "line 3, .* a formula's error"),
    ],
)
def test_a_doubtful_row_or_column_is_kept_whole_on_request(saved, text, option, message):
    with pytest.raises(DataError, match=message):
        read(saved(text))
    cells = [line.split(",") for line in text.replace('"', "").replace(" ", "").split()[1:]]
    expected = [[float(cell) if cell.isdigit() else cell for cell in row] for row in cells]
    assert rows_of(read(saved(text), **option)) == expected


@pytest.mark.parametrize("cells", [('"EU"', '"AS"'), ("2", "4"), ("TRUE", "FALSE")])
def test_na_is_missing_where_r_wrote_it(saved, cells):
    data = read(saved("x,c\n1,{}\n2,NA\n3,{}\n".format(*cells)))
    assert data.missing_counts().tolist() == [0, 1]


def test_a_row_with_no_values_does_not_come_back_as_the_label_na(tmp_path):
    data = Dataset([Attribute("c", "nominal", ("EU", "AS"))], [[0], [float("nan")], [1]])
    write(data, tmp_path / "a.csv")
    assert read(tmp_path / "a.csv").digest == data.digest


@pytest.mark.parametrize("form", ["{}kg", "{} mg/dL", "€{}", "{} %", "{}.5 °C", "{} m²"])
def test_amounts_with_units_are_refused(saved, form):
    with pytest.raises(DataError, match="number with a unit"):
        read(saved("x,c\n" + "".join(f"{form.format(n)},a\n" for n in range(4))))


def test_a_slip_does_not_turn_a_measured_class_into_labels(saved):
    with pytest.raises(DataError, match="line 32, attribute 'y': '3o' is not a number"):
        read(saved("x,y\n" + "".join(f"1,{n}.5\n" for n in range(30)) + "1,3o\n"))


def test_numeric_reads_any_format_as_numbers(saved, tmp_path):
    labels = saved("@relation r\n@attribute c {4,2.5}\n@data\n2.5\n?\n4\n", "a.arff")
    assert rows_of(read(labels, numeric="c")) == [[2.5], [None], [4]]
    write(read(saved("x,y,c\n1,5,2\n"), numeric="c"), tmp_path / "a.parquet")
    assert rows_of(read(tmp_path / "a.parquet", ignore="1", nominal="2")) == [["5", 2]]
    with pytest.raises(DataError, match="line 3, attribute 'c': 'b' is not a number"):
        read(saved("x,c\n1,2\n1,b\n"), numeric="c")
    with pytest.raises(DataError, match="'c' cannot be both nominal and numeric"):
        read(labels, numeric="c", nominal="first-last")


def test_a_spreadsheets_own_values_match_the_training_data(tmp_path, saved):
    train = read(saved("x,c\n1,true\n2,false\n"))
    rows = [["x", "c"], [1, True], ["#N/A", False]]
    book = workbook(tmp_path / "a.xlsx", {"cases": rows})
    assert rows_of(read_like(book, train).data) == [[1, "true"], [None, "false"]]
    with pytest.raises(DataError, match=r"'maybe' is not a label .* empty the cell"):
        read_like(saved("x,c\n1,maybe\n"), train)


_WORDS = st.sampled_from(
    ["Total", "Average", "Sum", "Mean", "Note: a", "m", "kg", "-", "+", "good"]
)
_NUMBERS = st.sampled_from(["0", "1", "2", "3", "2019", "2020", "1.5", ""])


@st.composite
def ordinary_tables(draw):
    """Rows that have a class, with values that resemble totals, units, notes and titles."""
    kinds = draw(st.lists(st.sampled_from([_WORDS, _WORDS | st.just(""), _NUMBERS]), max_size=4))
    rows = draw(st.lists(st.tuples(*kinds, _WORDS), min_size=1, max_size=8))
    return [f"column {index}" for index in range(len(kinds) + 1)], rows


@settings(max_examples=300)
@given(table=ordinary_tables(), separator=st.sampled_from(",;\t"))
def test_ordinary_rows_are_all_kept(table, separator, scratch):
    names, rows = table
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([names, *rows])
    (scratch / "a.csv").write_text(text.getvalue(), newline="")
    try:
        data = read(scratch / "a.csv")
    except DataError as error:
        data = read(scratch / "a.csv", nominal=error.args[0].split("--nominal ")[1].strip("'."))
    assert (data.names, data.passed_over) == (tuple(names), ())
    assert [row[-1] for row in rows_of(data)] == [row[-1] for row in rows]


def test_free_text_keeps_the_zeros_that_a_workbook_shows():
    path = FAULTS / "page_padded_id.xlsx"
    assert rows_of(read(path, string="1-2"))[0][:2] == ["00001", "7"]
    assert rows_of(read(path))[0][:2] == [1, 7]
