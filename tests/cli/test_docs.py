"""The examples in the README and the manual run as they stand."""

import re
import shlex
from itertools import pairwise
from pathlib import Path

import pytest

import wekabridge as wb
from samples.files import workbook

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FEW_EPOCHS = ["--evaluator", "WrapperSubsetEval -B MultilayerPerceptron -- -N 2"]
EXPLORER_LOG = """=== Run information ===

Scheme:       weka.classifiers.bayes.NaiveBayes
Relation:     {relation}
Instances:    699
Attributes:   10
              {names}
Test mode:    10-fold cross-validation
"""


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def commands(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines()
    words = [shlex.split(line.removeprefix("uv run "), comments=True) for line in lines]
    return [each[1:] for each in words if each[:1] == ["wekabridge"] and each[1] != "serve"]


def pages_with(examples):
    return pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda p: p.name)


def shortened(words):
    """Turn minutes of work into a moment."""
    if words[0] == "stability":
        words = [
            word for before, word in pairwise(["", *words]) if "--splits" not in (before, word)
        ]
        return [*words, "--splits=5", "--jobs=1", *([] if "--attributes" in words else FEW_EPOCHS)]
    return [*words, *FEW_EPOCHS] if words[0] == "reproduce" and "weighted" not in words else words


def write_example_files():
    data = wb.load_wisconsin()
    for name in ("train.arff", "mine.arff", "data.arff", "data.csv", "new.csv"):
        wb.write(data, name)
    names = "\n              ".join(data.names)
    Path("explorer.txt").write_text(EXPLORER_LOG.format(relation=data.relation, names=names))
    wb.save_model(wb.fit(data, classifier="NaiveBayes"), "explorer.model")
    Path("pots.num").write_text("1 3 7\n2 6 8\n")
    workbook("patients.xlsx", {"all": [["id", "age", "class"], [1, 50, "a"], [2, 61, "b"]]})


@pages_with(lambda page: blocks(page, "python"))
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_example_files()
    namespace = {}
    for block in blocks(page, "python"):
        exec(compile(block, page.name, "exec"), namespace)


@pages_with(commands)
def test_commands(page, cli):
    write_example_files()
    for words in commands(page):
        # Whether --native-math differs from the platform's depends on the processor.
        expected = (0, 1) if "--native-math" in words else (0,)
        finished = cli(*shortened(words), status=None)
        assert finished.status in expected, finished.err


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
