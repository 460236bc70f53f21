import json
import os
import signal
import subprocess
import sys
import time
from importlib.metadata import version

import numpy as np
import psutil
import pytest

from systems import posix_only
from wekabridge import api
from wekabridge.cli.output import print_json
from wekabridge.errors import EngineError

COMMAND = [sys.executable, "-m", "wekabridge"]


def test_help_loads_no_heavy_library():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "wekabridge", "--help"],
        capture_output=True,
        text=True,
        check=True,
    )
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"numpy", "rich", "pandas", "numba", "jinja2"}
    assert "reproduce" in done.stdout


def test_json_is_valid_and_floats_round_trip(capsys):
    values = [0.1 + 0.2, 5e-324, -0.0, 1.7976931348623157e308]
    print_json({"values": np.array(values), "none": (float("nan"), np.float64("inf"))})
    printed = json.loads(capsys.readouterr().out)
    assert [value.hex() for value in printed["values"]] == [value.hex() for value in values]
    assert printed["none"] == [None, None]
    print_json({"rows": np.array([[1.5, -np.inf], [np.nan, 0]])})
    assert json.loads(capsys.readouterr().out) == {"rows": [[1.5, None], [None, 0]]}


def test_the_files_that_were_written_are_named(cli, wisconsin):
    files = ("--report", "r.html", "--save", "m.json", "--predictions", "p.csv")
    out = cli("run", wisconsin, "--classifier", "ZeroR", "--engine", "native", *files).out
    assert " ".join(out.split()).endswith("Wrote r.html. Wrote m.json and p.csv.")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("run absent.arff --classifier ZeroR", "absent.arff"),
        ("run wisconsin.arff", "--classifier"),
        ("select wisconsin.arff", "--evaluator"),
        ("diff wisconsin.arff", "classifier"),
        ("run wisconsin.arff --classifier ZeroR --class clas", "Did you mean class"),
        ("run wisconsin.arff --classifier NaiveBayes --class mitoses", "--nominal"),
        ("run wisconsin.arff --classifier ZeroR --class class --ignore class", "both"),
        ("run wisconsin.arff --classifier ZeroR --folds 3 --split 50", "only one"),
        ("run wisconsin.arff --classifier JRip --engine native", "JRip"),
        ("diff wisconsin.arff --classifier JRip", "JRip"),
        ("run wisconsin.arff --classifier ZeroR --engine java", "native"),
        ("run wisconsin.arff --classifier ZeroR --predictions wisconsin.arff", "overwrite"),
        ("run wisconsin.arff --classifier ZeroR --predictions a.csv --report a.csv", "two"),
        ("run wisconsin.arff --classifier ZeroR --report .", "folder"),
        ("run wisconsin.arff --from-log absent.txt", "absent.txt"),
        ("run wisconsin.arff --classifier J48 --report tree.png", "name it tree.html"),
        ("verify wisconsin.arff log.txt", "Give the log first"),
        ("reproduce --seed -1", "--seed"),
        ("run wisconsin.arff --classifier J48 --classifier=ZeroR", "--classifier is given 2 times"),
        ("split wisconsin.arff --out a --out b", "--out is given 2 times"),
        ("predict m.json wisconsin.arff --out a.csv --predictions b.csv", "is given 2 times"),
        ("export wisconsin.arff a.csv --header --no-header", "is given 2 times"),
    ],
)
def test_bad_input_exits_with_2_and_a_message(cli, wisconsin, words, message):
    before = wisconsin.read_bytes()
    done = cli(*words.split(), status=2)
    assert message in done.err
    assert done.out == ""
    assert wisconsin.read_bytes() == before


@pytest.mark.parametrize("error", [EngineError("The worker died."), ZeroDivisionError("a bug")])
def test_any_other_failure_exits_with_3(cli, wisconsin, monkeypatch, error):
    def fail(*_, **__):
        raise error

    monkeypatch.setattr(api, "run", fail)
    done = cli("run", wisconsin, "--classifier", "ZeroR", status=3)
    assert str(error) in done.err


def test_a_closed_pipe_is_not_reported_as_a_disagreement(wisconsin):
    reader, writer = os.pipe()
    os.close(reader)
    words = ["run", wisconsin, "--classifier", "ZeroR", "--engine", "native"]
    done = subprocess.run([*COMMAND, *words], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@posix_only
def test_a_terminal_shows_progress_and_ctrl_c_leaves_nothing_running(tmp_path):
    terminal, stderr = os.openpty()
    process = psutil.Popen(
        [*COMMAND, "reproduce", "--engine", "weka", "--out", tmp_path],
        stderr=stderr,
        env=os.environ | {"TERM": "xterm"},
        start_new_session=True,
    )
    os.close(stderr)
    try:
        shown, deadline = b"", time.monotonic() + 60
        while b"subsets (WEKA, 80-20)" not in shown:
            assert time.monotonic() < deadline
            shown += os.read(terminal, 65536)
        workers = process.children(recursive=True)
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait(5) == 130
    finally:
        if process.is_running():
            process.kill()
        os.close(terminal)
    _, alive = psutil.wait_procs(workers, 1)
    assert workers
    assert [worker for worker in alive if worker.status() != psutil.STATUS_ZOMBIE] == []


def test_version(cli):
    assert cli("--version").out == f"wekabridge {version('wekabridge')}\n"
