"""``weights``, ``reproduce weighted``, and WeightedNaiveBayes in the other commands."""

import shlex
import socket
from pathlib import Path

import wekabridge as wb

WITH_TABLE = ("--classifier", "WeightedNaiveBayes -W w.csv")


def test_template_to_saved_model(cli, wisconsin):
    hint = cli("weights", wisconsin, "w.csv").out.strip().splitlines()[-1]
    assert tuple(shlex.split(hint)) == WITH_TABLE
    cli("run", wisconsin, *WITH_TABLE, "--engine", "native", "--save", "m.json")
    assert "-V clump_thickness" in wb.load_model("m.json").provenance.options["classifier"]


def test_the_table_is_never_overwritten(cli, wisconsin):
    cli("weights", wisconsin, "w.csv")
    edited = Path("w.csv").read_text().replace(",1,", ",2,")
    Path("w.csv").write_text(edited)
    assert "may hold someone's weights" in cli("weights", wisconsin, "w.csv", status=2).err
    assert "overwrite" in cli("run", wisconsin, *WITH_TABLE, "--predictions", "w.csv", status=2).err
    assert Path("w.csv").read_text() == edited


def test_a_saved_diff_does_not_need_the_table(cli, wisconsin):
    cli("weights", wisconsin, "w.csv")
    assert cli("diff", wisconsin, *WITH_TABLE, "--split", 70, "--out", "d", "--json").json["agree"]
    script = Path("d/repeat.sh").read_text()
    assert "-V clump_thickness" in script
    assert "w.csv" not in script


def test_reproduce_on_the_native_engine(cli):
    words = ("reproduce", "weighted", "--engine", "native", "--out", "data", "--report", "r.html")
    record = cli(*words, "--json").json
    assert record["agree"] is None
    assert record["plain"]["confusion"] == [[419, 39], [5, 236]]
    # No classifier can pass 660 on this coding.
    assert 0.92 < record["weighted"]["accuracy"] <= 660 / 699
    assert len(record["cross_validation"]["full"]["weighted"]["accuracy_by_seed"]) == 10
    assert len(wb.read("data/coded.arff")) == 699
    page = Path("r.html").read_text()
    for phrase in ("92%", "are not the paper", "Does weighting help?", "J48 is left out"):
        assert phrase in page


def test_reproduce_refuses_the_other_papers_options(cli):
    assert "wrapper paper" in cli("reproduce", "weighted", "--search", "BestFirst", status=2).err


def test_serve_refuses_what_it_cannot_use(cli):
    assert "absent.json" in cli("serve", "absent.json", status=2).err
    assert "wekabridge convert" in cli("serve", "a.model", status=2).err
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "another --port" in cli("serve", "--port", taken.getsockname()[1], status=2).err
