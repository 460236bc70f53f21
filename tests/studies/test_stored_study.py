import shutil
from pathlib import Path

import pytest

import wekabridge as wb


def test_a_version_1_folder_resumes(tmp_path):
    """The folder holds the data's digest, so this also fails if that hash ever changes."""
    folder = shutil.copytree(Path(__file__).with_name("version_1"), tmp_path / "study")
    settings = {"splits": 4, "attributes": ["cell_size", "bare_nuclei"], "jobs": 1}
    reports = []
    resumed = wb.stability(out=folder, progress=reports.append, **settings)
    assert reports[0].done == 3
    assert resumed.to_frame().equals(wb.stability(math="portable", **settings).to_frame())
    assert resumed.design.math == "portable"
    with pytest.raises(wb.DataError, match="math 'portable', not 'x86'"):
        wb.stability(out=folder, math="x86", **settings)


def test_a_folder_in_which_the_first_release_added_the_wrapper_keeps_it(tmp_path):
    """That release made it of these rows, with no setting but the classifier and the splits."""
    folder = shutil.copytree(Path(__file__).with_name("version_1_wrapped"), tmp_path / "study")
    few = wb.load_wisconsin().drop_missing().keep([0, 1, 9]).take(range(40))
    settings = {"splits": 3, "classifier": "NaiveBayes -K", "jobs": 1}
    reports = []
    resumed = wb.stability(few, out=folder, progress=reports.append, **settings)
    assert reports[0].done == 2
    asked = {"evaluator": "WrapperSubsetEval -B MultilayerPerceptron", "math": "portable"}
    assert resumed.splits == wb.stability(few, out=tmp_path / "new", **settings, **asked).splits
    with pytest.raises(wb.DataError, match="made with evaluator 'WrapperSubsetEval"):
        wb.stability(few, out=tmp_path / "new", **settings)
