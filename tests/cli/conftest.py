import json
from dataclasses import dataclass

import pytest

import wekabridge as wb
from wekabridge.cli import main


@dataclass
class Finished:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out, parse_constant=lambda word: pytest.fail(f"{word} is not JSON"))


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Run the command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def call(*words, status=0):
        with pytest.raises(SystemExit) as stop:
            main([str(word) for word in words])
        finished = Finished(stop.value.code or 0, *capsys.readouterr())
        assert status is None or finished.status == status, finished.err or finished.out
        return finished

    return call


@pytest.fixture
def wisconsin(tmp_path):
    """The 683 complete rows, as an ARFF file."""
    wb.write(wb.load_wisconsin().drop_missing(), tmp_path / "wisconsin.arff")
    return tmp_path / "wisconsin.arff"
