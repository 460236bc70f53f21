import os
import subprocess
import sys

import pytest

import wekabridge as wb
from wekabridge.algorithms.perceptron import batches
from wekabridge.algorithms.perceptron.batches import plan_batches

DATA = wb.load_wisconsin()
WRAPPER = "WrapperSubsetEval -B MultilayerPerceptron -E rmse -- -N 3"


@pytest.mark.parametrize("count", [1, 2, 9, 31, 32, 33, 225])
@pytest.mark.parametrize("threads", [1, 2, 7])
@pytest.mark.parametrize("weight_count", [10, 1000, 100_000])
@pytest.mark.parametrize("register", [4, 8])
def test_batches_hold_every_network_with_few_idle_lanes(
    count, threads, weight_count, register, monkeypatch
):
    monkeypatch.setattr(batches, "doubles_per_register", lambda: register)
    widths = plan_batches(count, weight_count, 1000, threads)
    assert count <= sum(widths) <= max(2 * count, count + register * threads)


@pytest.mark.parametrize("register", [4, 8])
def test_the_batches_of_each_vector_width_give_wekas_bits(register, monkeypatch):
    monkeypatch.setattr(batches, "doubles_per_register", lambda: register)
    assert max(plan_batches(90, 10, 1000, 1)) == 4 * register
    wb.diff(DATA, evaluator=WRAPPER, search="BestFirst -N 1", jobs=1).assert_agree()


def test_a_cpu_without_wide_vectors_gives_wekas_bits():
    script = """
import wekabridge as wb
for math in ("platform", "portable"):
    config = {"classifier": "MultilayerPerceptron -N 20", "folds": 4, "math": math}
    wb.diff(wb.load_wisconsin(), **config).assert_agree()
"""
    generic = os.environ | {"NUMBA_CPU_NAME": "generic"}
    subprocess.run([sys.executable, "-c", script], env=generic, check=True)
