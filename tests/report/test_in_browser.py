"""Reports as Chromium lays them out, on a phone and on paper."""

import base64
import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest

import wekabridge as wb
from wekabridge.api import select_by_fold

WRAPPER = "WrapperSubsetEval -B NaiveBayes -F 2"
RANKER = {"evaluator": "InfoGainAttributeEval", "search": "Ranker"}
COMMAND = (
    "wekabridge diff data.arff --classifier 'MultilayerPerceptron -N 30 -H a' "
    "--preserve-order --native-math portable --test-out some-file.arff --seed 1234"
)
PHONE = {"width": 390, "height": 800}
#: What the margins leave of a sheet: A4's width and the height of US Letter.
SHEET = {"width": 680, "height": 942}


def many_classes(count=19):
    """The Wisconsin rows, with long labels that differ only in the middle."""
    data = wb.load_wisconsin().drop_missing().take(range(300))
    labels = tuple(f"Invasive ductal carcinoma, grade {n}, receptor positive" for n in range(count))
    values = data.dense().copy()
    values[:, -1] = (values[:, 0] + 3 * values[:, 1] + (np.arange(300) % 7 == 0)) % count
    attributes = (*data.attributes[:-1], replace(data.class_attribute, labels=labels))
    return replace(data, attributes=attributes, values=values)


def with_tree(data):
    model = wb.fit(data, classifier="J48")
    return replace(wb.run(data, classifier="J48", folds=2), model=model)


def perceptrons(data):
    maths = {"math": "portable", "native_math": "x86"}
    return wb.diff(data, classifier="MultilayerPerceptron -N 20", folds=2, **maths)


RESULTS = {
    "run": lambda data, _: with_tree(many_classes()),
    "two classes": lambda data, _: wb.run(many_classes(2), classifier="NaiveBayes", folds=2),
    "regression": lambda data, _: wb.run(
        replace(data, class_index=0), classifier="LinearRegression", folds=2
    ),
    "ranking by fold": lambda data, _: select_by_fold(data, folds=2, **RANKER),
    "diff": lambda data, _: perceptrons(data),
    "reproduce": lambda _, out: wb.reproduce(engine="native", evaluator=WRAPPER, out=out),
    "stability": lambda data, _: wb.stability(data, splits=3, evaluator=WRAPPER, claim=99, jobs=1),
    "compare": lambda data, _: wb.compare(
        [data], classifiers=["ZeroR", *(f"OneR -B {n}" for n in range(1, 9))], repeats=1, jobs=1
    ),
}

# Words, and options with their values, that lie on two lines although they would fit on one.
BROKEN = r"""() => {
  const broken = [];
  for (const block of document.querySelectorAll("h1, h2, p, dd, dt, td, th, .commands")) {
    const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT), places = [];
    while (walker.nextNode())
      for (let i = 0; i < walker.currentNode.length; i++) places.push([walker.currentNode, i]);
    const top = index => {
      const range = new Range(), [node, offset] = places[index];
      range.setStart(node, offset), range.setEnd(node, offset + 1);
      return [...range.getClientRects()].at(-1)?.top;
    };
    const pieces = /(?<!\S)--?[A-Za-z][\w-]* \w{1,9}(?!\S)|(?<!\S)\S{2,16}(?!\S)|[A-Za-z0-9]{2,}/g;
    for (const {0: text, index} of block.textContent.matchAll(pieces))
      if (Math.abs(top(index) - top(index + text.length - 1)) > 5) broken.push(text);
  }
  return broken;
}"""
SCROLLERS = """() => [...document.querySelectorAll("body *")]
  .filter(box => getComputedStyle(box).overflowX == "auto")
  .map(box => ({
    isCut: box.scrollWidth > box.clientWidth,
    hasCue: getComputedStyle(box, "::before").visibility == "visible",
  }))"""
IMAGES = """() => [...document.images].map(image => {
  const swapped = getComputedStyle(image).content;
  return [swapped.includes("data:") ? swapped : image.src, image.getBoundingClientRect().width];
})"""
NEXT_FRAME = "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


@pytest.fixture(scope="module")
def show(browser, tmp_path_factory):
    """Open a kind of report, which is written once, at a size."""
    folder, page = tmp_path_factory.mktemp("reports"), browser.new_page()

    def open_report(kind, size, media="screen"):
        path = folder / f"{kind}.html"
        if not path.exists():
            wb.write_report(RESULTS[kind](wb.load_wisconsin(), folder), path, command=COMMAND)
        page.set_viewport_size(size)
        page.emulate_media(media=media)
        page.goto(path.as_uri())
        page.evaluate(NEXT_FRAME)
        return page

    return open_report


def plot_texts(page):
    """Yield each plot's texts, and the least of their sizes in pixels as shown."""
    for address, shown_width in page.evaluate(IMAGES):
        source = base64.b64decode(re.search(r"base64,([\w+/=]+)", address)[1])
        svg = ElementTree.fromstring(source)
        texts = list(svg.iter("{http://www.w3.org/2000/svg}text"))
        least = min(float(re.search(r"([\d.]+)px", each.get("style"))[1]) for each in texts)
        yield [each.text for each in texts], least * shown_width / float(svg.get("width")[:-2])


@pytest.mark.parametrize("kind", RESULTS)
def test_a_phone_shows_words_whole_plots_legibly_and_what_scrolls(show, kind):
    page = show(kind, PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert page.evaluate(BROKEN) == []
    assert min(size for _, size in plot_texts(page)) >= 9
    assert all(box["isCut"] == box["hasCue"] for box in page.evaluate(SCROLLERS))


def test_a_scrolled_table_keeps_its_row_names_and_shows_its_last_column(show):
    table = show("run", PHONE).locator(".table", has_text="classified as").first
    assert table.evaluate("box => (box.scrollLeft = 9999, box.scrollLeft)") > 100
    cells = table.locator("tbody tr").first.locator("td")
    name, last = cells.first.bounding_box(), cells.last.bounding_box()
    assert 0 <= name["x"] < name["x"] + name["width"] <= PHONE["width"] * 0.6
    assert name["x"] + name["width"] < last["x"] <= PHONE["width"] - last["width"]


def test_a_wrapped_command_is_copied_as_one_line(show):
    command = show("diff", PHONE).locator(".commands")
    assert command.bounding_box()["height"] > 60
    copy = "box => (getSelection().selectAllChildren(box), getSelection().toString())"
    assert command.evaluate(copy).strip() == COMMAND


@pytest.mark.parametrize("size", [PHONE, {"width": 1200, "height": 800}])
def test_long_labels_stay_apart_in_every_plot(show, size):
    _, (legend, _), _ = plot_texts(show("run", size))
    assert len({re.search(r"grade (\d+)", text)[1] for text in legend if "(" in text}) == 10
    (roc, _), (matrix, _) = plot_texts(show("two classes", size))
    assert re.findall(r"grade \d", " ".join(roc + matrix)) == ["grade 1", "grade 0", "grade 1"]


def test_a_long_model_says_that_it_scrolls_and_prints_whole(show):
    hidden = "box => box.scrollHeight - box.clientHeight + box.scrollWidth - box.clientWidth"
    page = show("run", PHONE)
    assert page.locator(".code:has(.verbatim)").evaluate(hidden) > 0
    assert page.get_by_text("Scroll down in the box").is_visible()
    page = show("run", SHEET, "print")
    assert page.locator(".code:has(.verbatim)").evaluate(hidden) == 0
    assert not page.get_by_text("Scroll down in the box").is_visible()


@pytest.mark.parametrize("kind", RESULTS)
def test_nothing_runs_off_the_paper(show, kind):
    page = show(kind, SHEET, "print")
    assert page.evaluate("document.documentElement.scrollWidth") == SHEET["width"]
    assert page.evaluate(SCROLLERS) == []
    assert page.evaluate(BROKEN) == []
    assert all(
        each.bounding_box()["height"] < SHEET["height"] for each in page.locator("img").all()
    )


def test_a_split_s_plots_print_on_the_sheet_that_has_its_heading(show):
    page = show("reproduce", SHEET, "print")
    # Columns of a sheet's size are filled by the same rules as sheets, and can be measured.
    page.add_style_tag(content="body { columns: 680px; gap: 0; height: 942px; column-fill: auto }")
    for split in ("50-50", "70-30", "80-20"):
        parts = page.locator("h2, figure").filter(has_text=split).all()
        assert len(parts) == 4
        assert len({part.bounding_box()["x"] // SHEET["width"] for part in parts}) == 1


def test_a_phone_prints_as_many_sheets_as_a_wide_screen(show):
    counts = {
        len(re.findall(rb"/Type /Page\b", show("compare", size, "null").pdf(format="A5")))
        for size in (PHONE, SHEET)
    }
    assert len(counts) == 1
    assert min(counts) > 1
