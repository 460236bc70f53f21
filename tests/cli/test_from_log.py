import shlex
from dataclasses import replace
from pathlib import Path

import pytest

import wekabridge as wb

NAMES = wb.load_wisconsin().names
BAYES = "Scheme:       weka.classifiers.bayes.NaiveBayes -K"
WRAPPER = "weka.attributeSelection.WrapperSubsetEval -B weka.classifiers.bayes.NaiveBayes -F 2 --"
SEARCH = "weka.attributeSelection.BestFirst -D 1 -N 1"
NORMALIZED = "wisconsin-weka.filters.unsupervised.attribute.Normalize-S1.0-T0.0"
NATIVE = ("--engine", "native", "--json")


def paste(head=BAYES, mode="10-fold cross-validation", relation="wisconsin", rows=683, names=NAMES):
    lines = [
        *("=== Run information ===", "", head, f"Relation:     {relation}"),
        *(f"Instances:    {rows}", f"Attributes:   {len(names)}"),
        *(f"              {name}" for name in names),
        f"{'Test' if head.startswith('Scheme') else 'Evaluation'} mode:    {mode}",
    ]
    Path("log.txt").write_text("\n".join(lines))
    return "--from-log", "log.txt"


@pytest.mark.parametrize(
    ("mode", "added", "same_as"),
    [
        ("5-fold cross-validation", "", "--folds 5"),
        ("5-fold cross-validation", "--seed 7", "--folds 5 --seed 7"),
        ("5-fold cross-validation", "--split 50", "--split 50"),
        ("split 66.0% train, remainder test", "", "--split 66"),
        ("evaluate on training data", "", "--test wisconsin.arff"),
        ("user supplied test set: 683 instances", "--test wisconsin.arff", "--test wisconsin.arff"),
    ],
)
def test_a_log_means_the_same_as_its_options(cli, wisconsin, mode, added, same_as):
    logged = cli("run", wisconsin, *paste(mode=mode), *added.split(), *NATIVE).json
    typed = cli("run", wisconsin, "--classifier", "NaiveBayes -K", *same_as.split(), *NATIVE).json
    assert logged | {"seconds": 0} == typed | {"seconds": 0}


def test_attribute_selected_classifier_runs_natively_as_it_does_whole_in_weka(cli, wisconsin):
    scheme = (
        f'weka.classifiers.meta.AttributeSelectedClassifier -E "{WRAPPER}" -S "{SEARCH}" '
        "-W weka.classifiers.bayes.NaiveBayes -- -D"
    )
    ours = cli("run", wisconsin, *paste(f"Scheme: {scheme}", "3-fold cross-validation"), *NATIVE)
    weka = wb.run(wb.read(wisconsin), classifier=scheme, folds=3)
    assert ours.json["summary"] == vars(weka.summary)


def test_the_select_attributes_tab(cli, wisconsin):
    head = f"Evaluator:    {WRAPPER}\nSearch:       {SEARCH}"
    log = paste(head, "evaluate on all training data")
    typed = cli("select", wisconsin, "--evaluator", WRAPPER, "--search", SEARCH, *NATIVE).json
    assert cli("select", wisconsin, *log, *NATIVE).json["trace"] == typed["trace"]
    assert "wekabridge select" in cli("run", wisconsin, *log, status=2).err
    by_fold = cli("select", wisconsin, *paste(head, "3-fold cross-validation"), *NATIVE)
    assert len(by_fold.json["folds"]) == 3
    assert "wekabridge run" in cli("select", wisconsin, *paste(), status=2).err


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"rows": 699}, "699 instances, and the data has 683"),
        ({"names": NAMES[1:]}, "9 attributes, and the data has 10"),
        ({"names": NAMES[::-1]}, "another order"),
    ],
)
def test_other_data_is_refused_with_options_that_work(cli, wisconsin, change, message):
    error = cli("run", wisconsin, *paste(**change), status=2).err
    assert message in error
    ran = cli("run", wisconsin, *shlex.split(error.splitlines()[-1]), *NATIVE).json
    assert ran["provenance"]["options"]["classifier"].endswith("NaiveBayes -K")


def test_filters_that_the_data_has_been_through_are_accepted(cli, wisconsin):
    wb.write(replace(wb.read(wisconsin), relation=NORMALIZED), "saved.arff")
    cli("run", "saved.arff", *paste(relation=NORMALIZED), *NATIVE)
    removed = paste(
        relation="wisconsin-weka.filters.unsupervised.attribute.Remove-R1", names=NAMES[1:]
    )
    cli("run", wisconsin, *removed, "--ignore", NAMES[0], *NATIVE)
    assert "Remove-R1" in cli("run", wisconsin, *removed, "--ignore", NAMES[1], status=2).err


def test_filters_that_the_log_does_not_name_are_refused(cli, wisconsin):
    wb.write(replace(wb.read(wisconsin), relation=NORMALIZED), "saved.arff")
    assert "Normalize-S1.0-T0.0" in cli("run", "saved.arff", *paste(), status=2).err


def test_a_supplied_test_set_must_be_named_and_of_the_logged_size(cli, wisconsin):
    log = paste(mode="user supplied test set: 137 instances")
    assert "--test" in cli("run", wisconsin, *log, status=2).err
    assert "137 test instances" in cli("run", wisconsin, *log, "--test", wisconsin, status=2).err
