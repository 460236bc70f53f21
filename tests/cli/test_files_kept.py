"""No command loses a file of the user's."""

import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import wekabridge as wb
from systems import posix_only

WRAPPED = "--evaluator 'WrapperSubsetEval -B WeightedNaiveBayes -- -W w.csv'"
LOG = """=== Run information ===

Scheme:       WeightedNaiveBayes -W w.csv
Relation:     {data.relation}
Instances:    683
Attributes:   10
              [list of attributes omitted]
Test mode:    10-fold cross-validation
"""


def snapshot():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("run in.csv --classifier ZeroR --predictions new/../in.csv", "overwrite the input"),
        (f"run in.csv --classifier ZeroR {WRAPPED} --predictions w.csv", "overwrite the input"),
        (f"select in.csv {WRAPPED} --report w.csv", "overwrite the input"),
        (f"diff in.csv {WRAPPED} --report w.csv", "overwrite the input"),
        (f"stability {WRAPPED} --report w.csv", "overwrite the input"),
        (f"reproduce {WRAPPED} --report w.csv", "overwrite the input"),
        ("run in.csv --from-log log.txt --predictions w.csv", "overwrite the input"),
        ("run in.csv --from-log log.txt --report log.txt", "overwrite the input"),
        ("run in.csv --classifier ZeroR --jar w.csv --report w.csv", "overwrite the input"),
        ("export in.csv new/../in.csv", "overwrite the input"),
        ("weights in.csv new/../w.csv", "exists"),
        ("stability --out st --report st/splits.jsonl", "two outputs"),
        ("stability --out st --report st", "the folder of"),
        ("reproduce --out parts --report parts/test-80.arff", "two outputs"),
        ("reproduce weighted --out parts --report parts/full.arff", "two outputs"),
        ("diff in.csv --classifier ZeroR --out d --report d/test-10.arff", "two outputs"),
    ],
)
def test_no_output_replaces_an_input_or_another_output(cli, words, message):
    data = wb.load_wisconsin().drop_missing()
    wb.write(data, "in.csv")
    Path("w.csv").write_text("attribute,value,weight\nmitoses,<= 5,2\nmitoses,> 5,9\n")
    Path("log.txt").write_text(LOG.format(data=wb.read("in.csv")))
    before = snapshot()
    assert message in cli(*shlex.split(words), status=2).err
    assert snapshot() == before


@posix_only
def test_a_split_that_fails_halfway_leaves_the_old_files(cli, wisconsin):
    import resource

    words = ["split", str(wisconsin), "--stratified", "10", "--out", "parts"]
    cli(*words)
    before, size = snapshot(), 2 * Path("parts/train-10.arff").stat().st_size
    done = subprocess.run(
        [sys.executable, "-Bm", "wekabridge", *words, "--seed", "2"],
        # There is room for the training file, and not for the test file.
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (3, "Error: parts/test-10.arff: File too large.\n")
    assert snapshot() == before
