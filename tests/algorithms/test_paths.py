"""Every tree words a case's path as WEKA prints its tests."""

import pytest

import wekabridge as wb
from samples.orchard import orchard


@pytest.mark.parametrize("classifier", ["J48 -U", "J48 -B", "RandomTree", "REPTree -P"])
def test_a_path_follows_wekas_tree_to_a_leaf_or_to_a_missing_value(classifier):
    data, endings = orchard(200), set()
    printed = str(wb.fit(data, classifier=classifier)).splitlines()
    model = wb.fit(data, classifier=classifier, engine="native")
    for row in data.values[:, :-1].tolist():
        path, lines = model.parameters.path(model.input_header, row), iter(printed)
        lacking = path.pop().removesuffix(" is missing") if "missing" in path[-1] else None
        for depth, test in enumerate(path):
            wanted = "|   " * depth + test
            line = next(line for line in lines if line.partition(":")[0].strip() == wanted)
        if lacking:
            assert lacking in data.names
            assert any(line.startswith("|   " * len(path) + f"{lacking} ") for line in lines)
        else:
            assert ":" in line
        endings.add(lacking is None)
    assert endings == {True, False}
