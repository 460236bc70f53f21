import re

import pytest
from matplotlib.figure import Figure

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


def staircase(steps):
    """The text of a tree that splits off one leaf at each level."""
    lines = [
        f"{'|   ' * n}{line}" for n in range(steps) for line in (f"x <= {n}: a (1.0)", f"x > {n}")
    ]
    return "\n".join(lines) + ": b (1.0)"


def test_a_tree_may_be_deeper_than_python_can_recurse():
    root = parse_tree(text := staircase(1200))
    assert (root.depth(), root.leaf_count(), root.leaf_count(3)) == (1200, 1201, 4)
    assert len(list(tree_plot(text))) == 1


def test_down_the_page_each_box_has_a_whole_test():
    (plot,) = tree_plot(staircase(8))
    plot.draw(axes := Figure().add_subplot())
    boxes = {" ".join(text.get_text().split()) for text in axes.texts}
    leaves = {f"x <= {n} a (1.0)" for n in range(8)} | {"x > 7 b (1.0)"}
    assert (plot.caption, boxes) == ("The tree", leaves | {f"x > {n}" for n in range(7)})
