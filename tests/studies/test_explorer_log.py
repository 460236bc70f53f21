import textwrap

import pytest

from wekabridge.errors import SpecError
from wekabridge.specs import Scheme
from wekabridge.studies.verify.printed import plain
from wekabridge.studies.verify.reading import parse_record
from wekabridge.studies.verify.relation import partings
from wekabridge.studies.verify.trials import stages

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
    run = parse_record(text)
    options = ("-C", "1.0", "-V", "-1", "-K", "weka.PolyKernel -E 1.0 -C 250007")
    assert run.scheme == Scheme("weka.classifiers.functions.SMO", options)
    assert (run.relation, run.instances, run.attributes) == ("fruit", 24, 3)
    assert (plain(run.names), run.split, run.folds) == ("weight in grams colour ripe", 66, None)


def test_the_select_attributes_tab_gives_its_seed_and_class():
    head = "Evaluator:    weka.CfsSubsetEval -P 1 -E 1\nSearch:weka.BestFirst -D 1 -N 5\n"
    run = parse_record(
        f"{head}Evaluation mode:10-fold cross-validation\n\n"
        "=== Attribute selection 10 fold cross-validation (stratified), seed: 42 ===\n"
    )
    assert (str(run.scheme), str(run.search)) == (
        "weka.CfsSubsetEval -P 1 -E 1",
        "weka.BestFirst -D 1 -N 5",
    )
    assert (run.tab, run.folds, run.seed) == ("Select attributes", 10, 42)
    run = parse_record(
        f"{head}Evaluation mode:    evaluate on all training data\n\n"
        "=== Attribute Selection on all input data ===\n"
        "Attribute Subset Evaluator (supervised, Class (nominal): 2 colour):\n"
    )
    assert (run.is_shuffled, run.class_number) == (False, 2)


def test_attribute_selected_classifier_is_taken_apart():
    run = parse_record(
        'Scheme: weka.classifiers.meta.AttributeSelectedClassifier -E "Wrapper -B J48 -- -C 0.1" '
        '-S "BestFirst -D 0" -batch-size 50 -W weka.MultilayerPerceptron -- -S 3 -E 20'
    )
    assert stages(run)["evaluator"] == "Wrapper -B J48 -- -C 0.1"
    assert stages(run)["search"] == "BestFirst -D 0"
    assert stages(run)["classifier"] == "weka.MultilayerPerceptron -S 3 -E 20"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no 'Scheme:'"),
        (REST, "no 'Scheme:'"),
        (BLOCK + BLOCK.replace("66.0", "80.0"), "2 different runs"),
        (BLOCK.replace("split 66.0% train", "leave some out"), "test mode"),
        (BLOCK.replace('7"', "7"), "never closed"),
    ],
)
def test_what_is_not_one_run_is_refused(text, message):
    with pytest.raises(SpecError, match=message):
        parse_record(text)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("-M-1.0-Rfirst-last-V", ("-M", "-1.0", "-R", "first-last", "-V")),
        ("-EBlood-Value", ("-E", "Blood-Value")),
        ("-ELow-Energy-V", ("-E", "Low-Energy", "-V")),
        ("-Eweka.Cfs -M 1 -V-M2", ("-E", "weka.Cfs -M 1 -V", "-M", "2")),
        ("-Max3-M2", ("-Max", "3", "-M", "2")),
        ("-Q", None),
    ],
)
def test_options_that_are_run_together_are_parted_by_the_list_of_flags(options, words):
    assert next(partings(options, {"-E": 1, "-M": 1, "-Max": 1, "-R": 1, "-V": 0}), None) == words


def test_a_command_keeps_the_options_of_its_scheme_apart_from_those_of_the_test():
    run = parse_record(
        "$ java -cp weka.jar weka.Run .Bagging -I 3 -t a.arff \\\n -x 5 -s 7 -c first -d out.model "
        "-W weka.classifiers.trees.J48 -- -C 0.1 > result.txt 2>&1"
    )
    assert (
        str(run.scheme)
        == "weka.classifiers.meta.Bagging -I 3 -W weka.classifiers.trees.J48 -- -C 0.1"
    )
    assert (run.folds, run.seed, run.class_number, run.has_results) == (5, 7, 1, False)
