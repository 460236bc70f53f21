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
