import re

import pytest

import wekabridge as wb
from samples.orchard import by_mass, orchard
from wekabridge.report.tree import parse_tree, tree_plot


def size(node):
    return 1 + sum(map(size, node.children))


@pytest.mark.parametrize(
    ("data", "classifier"),
    [
        (orchard(), "J48"),
        (orchard(), "J48 -B -U"),
        (orchard(), "RandomTree"),
        (orchard(), "FilteredClassifier -W J48"),
        (by_mass(), "REPTree -P"),
    ],
)
def test_a_tree_has_the_size_that_weka_states(data, classifier):
    text = wb.fit(data, classifier=classifier).text
    assert size(parse_tree(text)) == int(re.search(r"Size of the tree : \s*(\d+)", text)[1])


@pytest.mark.parametrize("classifier", ["JRip", "PART", "NaiveBayes", "AdaBoostM1 -W J48", "ZeroR"])
def test_anything_but_one_tree_is_not_drawn(classifier):
    assert not list(tree_plot(wb.fit(orchard(), classifier=classifier).text))


def test_a_large_tree_is_drawn_to_a_stated_depth():
    (plot,) = tree_plot(wb.fit(orchard(600), classifier="RandomTree").text)
    assert re.fullmatch(r"The tree's first \d levels", plot.caption)
