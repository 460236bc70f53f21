import textwrap

import pytest

from wekabridge.errors import SpecError
from wekabridge.specs import Scheme
from wekabridge.studies.explorer_log import parse_log

BLOCK = """=== Run information ===

Scheme:       weka.classifiers.functions.SMO -C 1.0 -V -1 -K "weka.PolyKernel -E 1.0 -C 250007"
Relation:     fruit
Instances:    24
Attributes:   3
              weight in grams
              colour
              ripe
Test mode:    split 66.0% train, remainder test
"""
REST = """
=== Classifier model (full training set) ===

Attribute Subset Evaluator: CFS
Time taken to build model: 0.02 seconds

=== Re-evaluation on test set ===

Relation:     other
Instances:     unknown (yet). Reading incrementally
"""

PASTES = {
    "as printed": BLOCK,
    "whole output": BLOCK + REST,
    "no heading": BLOCK.partition("\n")[2],
    "from Notepad": "\ufeff" + BLOCK.replace("\n", "\r\n"),
    "in a question": f"Hello, here is my run:\n```text\n{BLOCK}```\nWhy is it so bad?",
    "quoted in mail": textwrap.indent(BLOCK, "> > "),
    "in a comment": textwrap.indent(BLOCK, "  # "),
    "double spaced": BLOCK.replace("\n", "\n\n"),
    "on one line": " ".join((BLOCK + REST).split()),
    "wrapped": BLOCK.replace(" -V", "\n-V").replace("-C 25", "-\nC 25"),
    "hard spaces": BLOCK.replace(" ", "\xa0"),
    "from Word": BLOCK.replace(' "', " \u201c").replace('"', "\u201d").replace(" -", " \u2013"),
    "older WEKA": BLOCK.replace("Scheme:       ", "Scheme:").replace("mode:    ", "mode:"),
    "twice": BLOCK + REST + BLOCK + REST,
}


@pytest.mark.parametrize("text", PASTES.values(), ids=PASTES)
def test_a_block_as_people_paste_it(text):
    run = parse_log(text)
    options = ("-C", "1.0", "-V", "-1", "-K", "weka.PolyKernel -E 1.0 -C 250007")
    assert run.classifier == Scheme("weka.classifiers.functions.SMO", options)
    assert (run.relation, run.instances, run.attributes) == ("fruit", 24, 3)
    assert (run.names, run.split, run.folds) == ("weight in grams colour ripe", 66, None)


def test_the_select_attributes_tab_gives_its_seed_and_class():
    head = "Evaluator:    weka.CfsSubsetEval -P 1 -E 1\nSearch:weka.BestFirst -D 1 -N 5\n"
    run = parse_log(
        f"{head}Evaluation mode:10-fold cross-validation\n\n"
        "=== Attribute selection 10 fold cross-validation (stratified), seed: 42 ===\n"
    )
    assert (str(run.evaluator), str(run.search)) == (
        "weka.CfsSubsetEval -P 1 -E 1",
        "weka.BestFirst -D 1 -N 5",
    )
    assert (run.classifier, run.folds, run.seed) == (None, 10, 42)
    run = parse_log(
        f"{head}Evaluation mode:    evaluate on all training data\n\n"
        "=== Attribute Selection on all input data ===\n"
        "Attribute Subset Evaluator (supervised, Class (nominal): 2 colour):\n"
    )
    assert (run.on_training_data, run.class_number) == (True, 2)


def test_attribute_selected_classifier_is_taken_apart():
    run = parse_log(
        'Scheme: weka.classifiers.meta.AttributeSelectedClassifier -E "Wrapper -B J48 -- -C 0.1" '
        '-S "BestFirst -D 0" -batch-size 50 -W weka.MultilayerPerceptron -- -S 3 -E 20'
    )
    assert str(run.evaluator) == "Wrapper -B J48 -- -C 0.1"
    assert str(run.search) == "BestFirst -D 0"
    assert str(run.classifier) == "weka.MultilayerPerceptron -S 3 -E 20"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no 'Scheme:'"),
        (REST, "no 'Scheme:'"),
        (BLOCK + BLOCK.replace("66.0", "80.0"), "2 different runs"),
        (BLOCK.replace("split 66.0% train", "Classes to clusters"), "test mode"),
        (BLOCK.replace('7"', "7"), "never closed"),
    ],
)
def test_what_is_not_one_run_is_refused(text, message):
    with pytest.raises(SpecError, match=message):
        parse_log(text)
