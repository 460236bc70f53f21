import pytest

from wekabridge.engines.weka import WekaEngine
from wekabridge_arff.tables import delimited


@pytest.fixture(scope="session")
def weka():
    return WekaEngine()


@pytest.fixture(scope="session")
def scratch(tmp_path_factory):
    """A folder that a property test's examples share."""
    return tmp_path_factory.mktemp("scratch")


@pytest.fixture(params=["by row", "in bulk"])
def either_path(request, monkeypatch):
    if request.param == "in bulk":
        monkeypatch.setattr(delimited, "BULK_FROM", 0)


@pytest.fixture
def saved(tmp_path):
    """Save text or bytes, exactly, and return the path."""

    def save(content, name="data.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save
