"""J48 -R, which fails in WEKA 3.9.7, against what WEKA 3.9.6 gave.

``weka_3_9_6.json`` has that release's ``toString`` and ``distributionForInstance`` for the rows
below. Its jar is in python-weka-wrapper3 0.2.14.
"""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import wekabridge as wb
from samples.orchard import assert_same_bits, orchard
from wekabridge.api import open_engine

RECORDS = json.loads(Path(__file__).with_name("weka_3_9_6.json").read_text())


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: record["options"])
def test_the_tree_and_its_predictions(record):
    data = replace(orchard(150), weights=np.resize(record["weights"], 150))
    if record["complete"]:
        data = data.take(np.flatnonzero(~np.isnan(data.values).any(axis=1)))
    model = wb.fit(data, classifier=f"J48 {record['options']}", engine="native")
    assert model.text.splitlines() == record["tree"]
    predicted = open_engine(engine="native").predict(model, orchard(4, seed=1))
    assert_same_bits(predicted, record["probabilities"])


def test_more_folds_than_rows_are_refused():
    with pytest.raises(wb.TrainingError, match="at least 9 rows"):
        wb.fit(orchard(8), classifier="J48 -R -N 9", engine="native")
