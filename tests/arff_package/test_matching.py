import pytest

from samples.files import rows_of
from wekabridge_arff import Attribute, DataError, Dataset, read_like

SIZE = Attribute("size")
BATCH = Attribute("batch", "nominal", ("1", "01", "NA"))
CLASS = Attribute("class", "nominal", ("2", "4"))
TRAIN = Dataset([SIZE, BATCH, CLASS], [[1, 0, 0]])


def test_columns_and_labels_are_matched_by_name():
    swapped = Attribute("class", "nominal", ("4", "unused", "2"))
    test = Dataset([swapped, Attribute("id"), BATCH, SIZE], [[0, 9, 1, 5], [2, 8, 0, 6]], [1, 3])
    matched = test.matched_to(TRAIN)
    assert matched.attributes == TRAIN.attributes
    assert matched.values.tolist() == [[5, 1, 1], [6, 0, 0]]
    assert (matched.weights.tolist(), matched.class_index) == ([1, 3], 2)


def test_numbers_match_the_labels_that_spell_them():
    test = Dataset([SIZE, Attribute("batch"), Attribute("class")], [[5, 1, 4]])
    assert rows_of(test.matched_to(TRAIN)) == [[5, "1", "4"]]


def test_bags_are_matched_too():
    def data(labels):
        inner = [Attribute("c", "nominal", labels)]
        bags = [Dataset(inner, [[0]])]
        return Dataset([Attribute("b", "relational", attributes=inner, bags=bags)], [[0]])

    matched = data(("y", "x")).matched_to(data(("x", "y")))
    assert rows_of(matched) == [[[["y"]]]]
    assert matched.attributes[0].attributes[0].labels == ("x", "y")


@pytest.mark.parametrize(
    ("attributes", "message"),
    [
        ([Attribute("Size"), BATCH, CLASS], "No column is named 'size'.* 'Size'"),
        ([Attribute("size", "date"), BATCH, CLASS], "'size' is date, and numeric in the training"),
        ([SIZE, BATCH, Attribute("class", "nominal", ("3",))], "row 1, attribute 'class': '3'"),
    ],
)
def test_what_cannot_be_matched_is_named(attributes, message):
    with pytest.raises(DataError, match=message):
        Dataset(attributes, [[0, 0, 0]]).matched_to(TRAIN)


def test_a_table_is_read_by_the_headers_types(saved):
    path = saved("class;id;batch;size\n4.0;007;01;1,5\n2;NA;NA;NA\n;;;3\n")
    matched = read_like(path, TRAIN)
    assert rows_of(matched.data) == [[1.5, "01", "4"], [None, "NA", "2"], [3, None, None]]
    assert (matched.extras, matched.has_class) == ({"id": ["007", "NA", ""]}, True)


def test_the_class_may_be_absent_on_request(saved):
    path = saved("batch,size\n1,5\n")
    matched = read_like(path, TRAIN, class_optional=True)
    assert (rows_of(matched.data), matched.has_class) == ([[5, "1", None]], False)
    with pytest.raises(DataError, match=r"data.csv: No column is named 'class'"):
        read_like(path, TRAIN)


def test_columns_without_names_go_by_position(saved):
    assert rows_of(read_like(saved("5,01,4\n"), TRAIN, header=False).data) == [[5, "01", "4"]]
    with pytest.raises(DataError, match="3 columns in their order"):
        read_like(saved("7,5,01,4\n"), TRAIN, header=False)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (
            "t.csv",
            "size,batch,class\n1,1,2\n\n1,001,2\n",
            "line 4, attribute 'batch': '001' is not",
        ),
        ("t.csv", "size,batch,class\nbig,1,2\n", "line 2, attribute 'size': 'big' is not a number"),
        (
            "t.arff",
            "@relation t\n@attribute size real\n@attribute batch {1,7}\n@attribute class {2}\n"
            "@data\n1,1,2\n% gap\n1,7,2\n",
            "line 8, attribute 'batch': '7' is not a label in the training data",
        ),
    ],
)
def test_a_bad_cell_is_named_with_its_line(saved, name, text, message):
    with pytest.raises(DataError, match=f"{name}, {message}"):
        read_like(saved(text, name), TRAIN)
