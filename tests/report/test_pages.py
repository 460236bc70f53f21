import base64
import re
from dataclasses import replace
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import pytest

import wekabridge as wb
from wekabridge.api import select_by_fold
from wekabridge.report.evaluation import evaluation_blocks
from wekabridge.report.plots import roc_points
from wekabridge.report.stability import _bin_edges
from wekabridge.report.terminal import show

NAME, LABEL = "<script>$x_$</script>", "[red]<i>ill\x1b[2J"
WRAPPER = "WrapperSubsetEval -B NaiveBayes -F 2"


@pytest.fixture(scope="module")
def hostile():
    data = wb.load_wisconsin().take(range(120)).keep([1, 8, 9])
    first, second, target = data.attributes
    attributes = (replace(first, name=NAME), second, replace(target, labels=("well", LABEL)))
    return replace(data, attributes=attributes, relation="<b>bold</b>")


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text, self.plots = set(), "", []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if source := dict(attributes).get("src"):
            svg = base64.b64decode(source.removeprefix("data:image/svg+xml;base64,"))
            self.plots.append("".join(ElementTree.fromstring(svg).itertext()))

    def handle_data(self, data):
        self.text += data


RESULTS = {
    "run": lambda data: wb.run(data, classifier="NaiveBayes", evaluator=WRAPPER, engine="native"),
    "select": lambda data: wb.select(data, evaluator=WRAPPER, engine="native"),
    "diff": lambda data: wb.diff(data, classifier="NaiveBayes", evaluator=WRAPPER, split=50),
    "stability": lambda data: wb.stability(data, splits=4, evaluator=WRAPPER, claim=90, jobs=1),
}
AXES = {
    "run": ["Selected in (% of folds)", "False positive rate", "Classified as"],
    "select": ["Merit"],
    "diff": ["Merit", "Classified as"],
    "stability": ["claimed 90%", NAME],
}


@pytest.mark.parametrize("kind", RESULTS)
def test_a_page_is_self_contained_and_names_stay_text(hostile, kind, tmp_path):
    result = RESULTS[kind](hostile)
    wb.write_report(result, tmp_path / "page.html", command="wekabridge <again>")
    page = Page(tmp_path / "page.html")
    assert not page.tags & {"script", "link", "a", "b", "i"}
    assert "wekabridge <again>" in page.text
    assert hostile.digest in page.text
    assert kind == "diff" or NAME in page.text
    for label, plot in zip(AXES[kind], page.plots, strict=True):
        assert label in plot

    notebook = result._repr_html_()
    assert "<table" in notebook
    assert not re.search("<script|<i>", notebook)


TITLES = {
    "NaiveBayes with WrapperSubsetEval on cases.arff": RESULTS["run"],
    "Attribute selection: WrapperSubsetEval with BestFirst on cases.arff": RESULTS["select"],
    "Attribute selection by fold: WrapperSubsetEval with BestFirst on cases.arff": lambda data: (
        select_by_fold(data, evaluator=WRAPPER, folds=2, engine="native")
    ),
    "WEKA against native: WrapperSubsetEval with BestFirst on cases.arff": lambda data: wb.diff(
        data, evaluator=WRAPPER, folds=2
    ),
    "Clustering: SimpleKMeans on cases.arff": lambda data: wb.cluster(
        data, clusterer="SimpleKMeans"
    ),
    "Model of ZeroR on cases.arff": lambda data: wb.fit(data, classifier="ZeroR", engine="native"),
    "Comparison of ZeroR and NaiveBayes on cases.arff": lambda data: wb.compare(
        [data], classifiers=["ZeroR", "NaiveBayes"], repeats=1, jobs=1
    ),
}


@pytest.mark.parametrize("title", TITLES)
def test_a_page_names_its_scheme_and_data_and_has_the_data_s_hash(title, tmp_path):
    wb.write(wb.load_wisconsin().take(range(60)).keep([1, 2, 9]), tmp_path / "cases.arff")
    data = wb.read(tmp_path / "cases.arff")
    wb.write_report(TITLES[title](data), tmp_path / "page.html")
    assert f"<title>{title}</title>" in (tmp_path / "page.html").read_text("utf-8")
    assert data.digest in Page(tmp_path / "page.html").text


def test_the_paper_s_page_and_frame(tmp_path):
    result = wb.reproduce(engine="native", evaluator=WRAPPER, out=tmp_path)
    wb.write_report(result, tmp_path / "page.html")
    page = Page(tmp_path / "page.html")
    assert len(page.plots) == 9
    assert wb.load_wisconsin().drop_missing().digest in page.text
    assert "99.27%" in page.text
    assert str(tmp_path / "train-80.arff") in page.text
    assert list(result.to_frame().train_percent) == [50, 50, 70, 70, 80, 80]


def test_the_terminal_shows_names_whole_and_obeys_none(hostile, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "30")
    show(evaluation_blocks(RESULTS["run"](hostile)))
    out = capsys.readouterr().out
    assert "\x1b" not in out
    assert "[red]<i>ill\\x1b[2J" in out
    assert NAME in out


def test_the_drawn_roc_curve_has_weka_s_area(hostile):
    weighted = replace(hostile, weights=1.0 + np.arange(len(hostile)) % 3)
    weka = wb.run(weighted, classifier="J48", math="portable")
    false, true = roc_points(weka.predictions, 1)
    assert np.trapezoid(true, false) == pytest.approx(weka.by_class[1].roc_area)


@pytest.mark.parametrize("correct", [[130], [125, 126, 137], list(range(20, 138))])
def test_histogram_bins_hold_every_split_and_equally_many_possible_scores(correct):
    edges = _bin_edges(100 * np.array(correct) / 137)
    assert np.histogram(100 * np.array(correct) / 137, edges)[0].sum() == len(correct)
    assert len(set(np.histogram(100 * np.arange(200) / 137, edges)[0])) == 1
