from pathlib import Path

import pytest

import wekabridge as wb
from wekabridge_arff.arff import writer

POTS = "Pots\n\nserial;[bold]size;glaze;class\n" + "".join(
    f"{70_000 + 13 * row};{'' if row == 3 else f'{row},5'};{'ab'[row % 2]};{4 if row < 3 else 2}\n"
    for row in range(12)
)


@pytest.fixture
def pots(tmp_path):
    (tmp_path / "pots.csv").write_text(POTS)
    return "pots.csv"


def test_it_prints_the_types_gaps_balance_and_ids(cli, pots):
    text = " ".join(cli("export", pots, "pots.arff").out.split())
    for expected in (
        "[bold]size numeric 1",
        "glaze nominal: 'a', 'b' 0",
        "4 3 25.00% 2 9 75.00%",
        "Skipped line 1 as a title: 'Pots'.",
        "'serial' looks like an ID",
        "--ignore serial",
    ):
        assert expected in text
    with pytest.warns(wb.DataWarning):
        assert wb.read("pots.arff").digest == wb.read(pots).digest


def test_json_and_verification(cli, pots):
    result = cli(
        "export", pots, "out/pots.ARFF.gz", "--ignore", "serial", "--verify", "--json"
    ).json
    assert (result["rows"], result["class_counts"]) == (12, {"4": 3, "2": 9})
    assert (result["likely_ids"], result["attributes"][0]["missing"]) == ([], 1)
    assert [(each["reader"], each["agrees"]) for each in result["verified"]] == [
        ("WEKA", True),
        ("liac-arff", True),
    ]
    assert wb.read("out/pots.ARFF.gz").names == ("[bold]size", "glaze", "class")


def test_verification_says_what_liac_lacks(cli):
    Path("dates.csv").write_text("day,class\n2024-01-02,a\n")
    assert "having no date attributes" in cli("export", "dates.csv", "a.arff", "--verify").out
    Path("names.csv").write_text("a\\b,class\n1,a\n")
    assert "but cannot spell" in cli("export", "names.csv", "a.arff", "--verify").out


def test_a_file_that_fails_verification_replaces_nothing(cli, pots, monkeypatch):
    chunks = writer.arff_chunks
    monkeypatch.setattr(
        writer, "arff_chunks", lambda data: [b"".join(chunks(data)).replace(b",7.5,", b",7.6,")]
    )
    Path("pots.arff").write_text("old")
    finished = cli("export", pots, "pots.arff", "--verify", status=1)
    assert "row 8, attribute '[bold]size': 7.6 in place of 7.5" in finished.out
    assert Path("pots.arff").read_text() == "old"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["pots.csv"], "would overwrite the input"),
        (["old.xlsx"], "end its name with .arff"),
        (["old.csv", "--verify"], "--verify checks ARFF files"),
        (["old.arff", "--class", "clas"], "Did you mean class"),
    ],
)
def test_a_failed_export_leaves_every_file(cli, pots, words, message):
    Path(words[0]).write_text(POTS)
    assert message in cli("export", pots, *words, status=2).err
    assert Path(words[0]).read_text() == POTS


def test_a_class_that_is_not_last_is_pointed_out(cli, pots):
    assert "-c 3" in cli("export", pots, "a.arff", "--class", "glaze", "--json").json["notes"][-1]


def test_lucs_items_are_named_on_the_command_line(cli):
    Path("a.num").write_text("1 3\n2 4\n")
    cli("export", "a.num", "a.csv", "--items", "size=1,2", "--items", "class=3:no,4:yes")
    assert Path("a.csv").read_text() == "size,class\n1,no\n2,yes\n"
