"""What the reports say."""

import io
import sys
from dataclasses import replace

import numpy as np
import pytest
from matplotlib.figure import Figure
from sklearn.dummy import DummyClassifier

import wekabridge as wb
from wekabridge.api import select_by_fold
from wekabridge.diff import compare
from wekabridge.report import plots
from wekabridge.report.blocks import Paragraph, Plot, Table
from wekabridge.report.comparison import comparison_blocks
from wekabridge.report.confusion import confusion_blocks
from wekabridge.report.labels import told_apart
from wekabridge.report.selection import by_fold_blocks, search_blocks, selection_blocks
from wekabridge.report.terminal import show
from wekabridge.report.wrapper_paper import result_blocks
from wekabridge.results import Step
from wekabridge.specs import Scheme, Selector
from wekabridge.studies.wrapper import EVALUATOR

WRAPPER = "WrapperSubsetEval -B NaiveBayes -F 2"
DATA = wb.load_wisconsin()


@pytest.fixture
def printed(capsys):
    def text(blocks):
        show(blocks)
        return " ".join(capsys.readouterr().out.split())

    return text


def of_type(kind, blocks):
    return [block for block in blocks if isinstance(block, kind)]


def drawn(plot):
    figure = Figure(figsize=plot.size, layout="constrained")
    plot.draw(axes := figure.add_subplot())
    figure.draw_without_rendering()
    return axes


@pytest.mark.parametrize(
    ("encoding", "rule"), [("cp1252", "-"), ("ascii", "-"), ("cp932", "-"), ("utf-8", "─")]
)
def test_rules_are_readable_in_any_encoding(monkeypatch, encoding, rule):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    show([Table(("Name", "N"), [("a", "1")])])
    assert sys.stdout.buffer.getvalue().decode(encoding).splitlines()[1] == rule * 7


def test_a_narrow_terminal_gets_long_text_on_further_lines(monkeypatch, capsys):
    table = Table(("If", "Rows"), [("outlook=sunny, humidity=very-high, windy=no", "3")])
    monkeypatch.setenv("COLUMNS", "41")
    show([table])
    assert len(capsys.readouterr().out.strip().splitlines()) == 3
    monkeypatch.setenv("FORCE_COLOR", "1")
    show([table])
    body = capsys.readouterr().out.strip().splitlines()[2:]
    assert body == ["outlook=sunny, humidity=very-high,     3", "  windy=no"]


def test_short_names_keep_the_words_that_differ():
    names = [
        f"Invasive ductal carcinoma, grade {n}, hormone receptor {sign}, untreated"
        for n in (1, 2)
        for sign in ("positive", "negative")
    ]
    for name, short in zip(names, told_apart(names, 24), strict=True):
        assert len(short) <= 24
        assert name.split(", ")[1] in short
        assert name.split()[-2].strip(",") in short
    assert told_apart(["benign", "malignant"]) == ["benign", "malignant"]
    assert len(set(told_apart([f"{'a' * 30}{c}{'a' * 30}" for c in "bcd"] + ["", "__"]))) == 5


def searched(steps, selected):
    selection = wb.select(DATA, evaluator=WRAPPER, engine="native")
    return replace(selection, trace=tuple(Step(*step) for step in steps), selected=selected)


def test_a_search_lists_each_new_best_subset_and_the_selected_one():
    steps = [((), 0.5), (("a",), 0.75), (("b",), np.nan), (("c",), 0.6), (("a", "c"), 0.75)]
    (table,) = of_type(Table, search_blocks(searched(steps, ("a", "c"))))
    assert table.rows == [
        ("1", "0.500000", "none"),
        ("2", "0.750000", "a"),
        ("5", "0.750000", "a, c (selected)"),
    ]


def test_a_large_subset_is_given_by_what_changed():
    names = tuple("abcdefghijklmnop")
    (table,) = of_type(Table, search_blocks(searched([(names, 0.5), (names[1:], 0.6)], names[1:])))
    assert [row[2] for row in table.rows] == [
        ", ".join(names),
        "the 16 above, without a (selected)",
    ]


def test_a_ranking_is_charted_by_its_scores():
    selection = wb.select(DATA, evaluator="InfoGainAttributeEval", search="Ranker -N 2")
    (plot,) = of_type(Plot, selection_blocks(selection))
    bars = drawn(plot).patches
    assert [bar.get_width() for bar in bars] == [score for _, score in selection.ranking]
    assert [bar.get_facecolor() == bars[0].get_facecolor() for bar in bars].count(True) == 2


@pytest.mark.parametrize(("search", "counts"), [("Ranker", False), ("Ranker -N 4", True)])
def test_folds_are_counted_only_if_a_ranking_leaves_something_out(search, counts):
    folds = select_by_fold(DATA, evaluator="InfoGainAttributeEval", search=search, folds=3)
    blocks = list(by_fold_blocks(folds))
    assert ("Folds" in of_type(Table, blocks)[0].columns) == counts
    chart, *others = of_type(Plot, blocks)
    assert counts or not others
    best = max(np.mean([dict(fold.ranking)[name] for fold in folds]) for name in DATA.names[:-1])
    assert max(bar.get_width() for bar in drawn(chart).patches) == pytest.approx(best)


def test_the_legend_of_one_roc_curve_is_clear_of_the_plot():
    (plot,) = plots.roc_curves(wb.run(DATA, classifier="NaiveBayes", engine="native"))
    axes = drawn(plot)
    assert not axes.figure.legends[0].get_window_extent().overlaps(axes.get_tightbbox())


def test_one_error_shows_among_many_classes():
    cells = np.diag(np.full(19, 500.0))
    cells[3, 7], cells[9, 2] = 1, 4
    result = wb.run(DATA, classifier="ZeroR", engine="native")
    labels = tuple("abcdefghijklmnopqrs")
    blocks = list(confusion_blocks(replace(result, labels=labels, confusion=cells)))
    matrix, commonest = of_type(Table, blocks)
    assert matrix.marked == {(3, 8), (9, 3)}
    assert commonest.rows == [("j", "c", "4"), ("d", "h", "1")]
    axes = drawn(*of_type(Plot, blocks))
    red, _, blue, _ = axes.collections[1].get_facecolor()[3 * 19 + 7]
    assert red - blue > 0.25
    assert "1" in [text.get_text() for text in axes.texts]


def test_a_disagreement_gives_both_accuracies_and_selections_and_explains_ulps(printed):
    agreed = wb.diff(DATA, classifier="NaiveBayes", evaluator=WRAPPER, split=50)
    assert "matters" not in printed(comparison_blocks(agreed))
    other = wb.diff(DATA, classifier="NaiveBayes", evaluator="WrapperSubsetEval -B ZeroR", split=50)
    weka, native = agreed.reference, other.candidate
    text = printed(comparison_blocks(compare(weka, native)))
    changed = np.count_nonzero(weka.predictions.predicted != native.predictions.predicted)
    assert f"class differs in {changed} of 349 tested rows" in text
    assert f"Accuracy {weka.accuracy:.2%} {native.accuracy:.2%}" in text
    assert f"different attributes. WEKA {', '.join(weka.selection.selected)} native none" in text
    assert "unit in the last place" in text


def test_an_estimator_s_accuracy_is_given_too(printed):
    found = wb.diff(DATA, classifier="NaiveBayes", candidate=DummyClassifier(), tolerance=0)
    accuracies = f"Accuracy {found.reference.accuracy:.2%} {458 / 699:.2%}"
    assert accuracies in printed(comparison_blocks(found))


def test_the_paper_s_seed_is_blamed_only_with_the_paper_s_method(tmp_path):
    def said(result):
        return " ".join(each.text for each in of_type(Paragraph, result_blocks(result)))

    empty = wb.reproduce(engine="native", evaluator="WrapperSubsetEval -B ZeroR", out=tmp_path)
    assert "No attribute was selected at 50-50, 70-30, 80-20" in said(empty)
    assert f"this run gets {89 / 137:.2%} (holdout)" in said(empty)
    other = wb.reproduce(engine="native", evaluator=WRAPPER, out=tmp_path)
    assert f"used {WRAPPER} in place of {EVALUATOR}," in said(other)
    assert "no seed" not in said(empty) + said(other)
    selector = Selector(Scheme.parse(EVALUATOR), Scheme("weka.attributeSelection.BestFirst"))
    assert "no seed" in said(replace(other, pipeline=replace(other.pipeline, selector=selector)))
