from pathlib import Path

import pytest

import wekabridge as wb
from plain_java import in_java


def weka_parts(path, folds, seed):
    """WEKA's own folds, or its 66% split, as rows of numbers."""
    from jpype import JClass

    data = JClass("weka.core.Instances")(JClass("java.io.FileReader")(path))
    data.setClassIndex(data.numAttributes() - 1)
    random = JClass("java.util.Random")(seed)
    data.randomize(random)
    if folds is None:
        parts = [list(data)[:451], list(data)[451:]]
    else:
        data.stratify(folds)
        pairs = [
            (data.trainCV(folds, fold, random), data.testCV(folds, fold)) for fold in range(folds)
        ]
        parts = [part for pair in pairs for part in pair]
    return [[list(map(float, row.toDoubleArray()[:])) for row in part] for part in parts]


def test_the_default_is_a_stratified_80_20(cli, wisconsin):
    assert f"{Path('parts/test-80.arff')} 137 89 48" in " ".join(
        cli("split", wisconsin, "--out", "parts").out.split()
    )
    for name, part in zip(("train", "test"), wb.read(wisconsin).split(80), strict=True):
        assert wb.read(f"parts/{name}-80.arff").digest == part.digest


def test_several_percentages_after_dropping_gaps(cli):
    wb.write(wb.load_wisconsin(), "all.csv")
    words = ["--stratified", 50, "--stratified", 70, "--drop-missing", "--json"]
    files = cli("split", "all.csv", "--out", ".", *words).json["files"]
    assert [file["rows"] for file in files] == [342, 341, 478, 205]


@pytest.mark.parametrize(("words", "folds"), [(["--folds", 3], 3), (["--split", 66], None)])
def test_the_rows_and_their_order_are_wekas(cli, wisconsin, words, folds):
    files = cli("split", wisconsin, "--out", ".", "--seed", 5, "--json", *words).json["files"]
    expected = in_java(weka_parts, str(wisconsin), folds, 5)
    assert [wb.read(file["file"]).values.tolist() for file in files] == expected


def test_a_test_file_gets_the_training_header(cli):
    Path("a.csv").write_text("x,day,class\n1,2024-01-02,a\n2,2024-01-03,b\n")
    Path("b.csv").write_text("class,id,day,x\nb,7,2024-01-04 12:30,3\n")
    assert "Left out 'id'" in cli("split", "a.csv", "--test", "b.csv", "--out", ".").out
    train, test = (Path(name).read_text().split("@data\n") for name in ("train.arff", "test.arff"))
    assert train[0] == test[0]
    assert test[1] == "3,2024-01-04T12:30:00,b\n"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--folds", 3, "--split", 50], "only one of"),
        (["--folds", 1], "at least 2 folds"),
        (["--folds", 9], "9 folds need as many rows"),
        (["--split", 1], "leaves one part empty"),
        (["--stratified", 100], "between 0 and 100"),
        (["--preserve-order"], "goes with --split"),
        (["--test", "other.csv"], "other.csv, line 2, attribute 'class': 'c' is not a label"),
        (["--test", "train.arff"], "would overwrite the input"),
    ],
)
def test_bad_requests_write_nothing(cli, words, message):
    Path("other.csv").write_text("x,class\n1,c\n")
    Path("train.arff").write_text("@relation r\n@attribute x real\n@attribute class {a}\n@data\n")
    Path("a.csv").write_text("x,class\n1,a\n2,a\n3,b\n4,b\n")
    assert message in cli("split", "a.csv", "--out", ".", *words, status=2).err
    assert len(list(Path().iterdir())) == 3
