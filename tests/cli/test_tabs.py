from pathlib import Path

import numpy as np
import pytest

import wekabridge as wb

POTS = "id,width,height\na,1,2\nb,2,1\nc,1,1\nd,40,50\ne,41,52\nf,42,51\n"


def test_filter_keeps_every_digit(cli, wisconsin):
    data = wb.read(wisconsin)
    wb.write(data.take(range(9)).without("class"), "few.csv")
    words = ["--filter", "Standardize", "--test", "few.csv", "--test-out", "few.arff", "--json"]
    record = cli("filter", wisconsin, "out.arff", *words).json
    assert (record["rows"], len(record["attributes"]), record["test"]["rows"]) == (683, 10, 9)
    expected = wb.filter(data, "Standardize")
    assert wb.read("out.arff").digest == expected.digest
    np.testing.assert_array_equal(wb.read("few.arff").values[:, :-1], expected.values[:9, :-1])


@pytest.mark.parametrize(
    "words",
    [
        ["wisconsin.arff", "--filter", "Normalize"],
        ["out.arff", "--filter", "Normalize", "--test", "wisconsin.arff"],
        ["out.arff", "--filter", "Normalize", "--test", "wisconsin.arff", "--test-out", "out.arff"],
        ["out.arff", "--filter", "Remove -R first-last"],
    ],
)
def test_filter_writes_nothing_after_a_mistake(cli, wisconsin, words):
    before = wisconsin.read_bytes()
    cli("filter", wisconsin, *words, status=2)
    assert (wisconsin.read_bytes(), list(Path().iterdir())) == (before, [Path(wisconsin.name)])


def test_cluster_reads_a_last_column_of_numbers_as_numbers(cli):
    Path("pots.csv").write_text(POTS)
    words = ["--clusterer", "SimpleKMeans", "--ignore", "id", "--assignments", "out.csv", "--json"]
    record = cli("cluster", "pots.csv", *words).json
    small, large = record["assignments"][::3]
    assert (record["sizes"], record["assignments"]) == ([3, 3], [small] * 3 + [large] * 3)
    assert "26.1667" in record["model"]  # The mean height.
    assert Path("out.csv").read_text().splitlines()[:2] == [
        "id,width,height,cluster",
        f"a,1,2,cluster{small}",
    ]


def test_cluster_prints_wekas_count_of_errors(cli, wisconsin):
    words = ["cluster", wisconsin, "--clusterer", "SimpleKMeans", "--class", "class"]
    wekas = cli(*words, "--json").json["evaluation"].partition("instances :")[2].split()[0]
    printed = cli(*words, "--report", "page.html").out
    assert f"Incorrectly clustered  {float(wekas):.0f} (" in printed
    assert "Final cluster centroids" in Path("page.html").read_text()


def test_associate_lists_rules(cli):
    Path("shop.csv").write_text("bread,jam\n" + "yes,yes\n" * 3 + "yes,no\nno,no\n")
    words = ["associate", "shop.csv", "--associator", "Apriori -N 1"]
    (rule,) = cli(*words, "--json").json["rules"]
    assert (rule["premise"], rule["consequence"]) == (["jam=yes"], ["bread=yes"])
    assert (rule["support"], rule["confidence"], rule["lift"]) == (3, 1, 1.25)
    assert "jam=yes  bread=yes" in cli(*words, "--report", "page.html").out
    assert "Best rules found" in Path("page.html").read_text()
