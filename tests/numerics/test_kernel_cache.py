"""Whatever state the cache is in, a run gives its result."""

import os
import subprocess
import sys
import time

import pytest

from systems import posix_only

SCRIPT = """
import logging, sys
import numpy as np
from wekabridge.numerics.java_random import generator, shuffle
logging.basicConfig(level="INFO", stream=sys.stdout)
print(shuffle(generator(1), np.arange(10)))
"""
FULL_DISK = """
import resource, signal
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
"""


def compiles(folder, prelude=""):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(folder)}
    command = [sys.executable, "-B", "-c", prelude + SCRIPT]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    # The order that java.util.Random(1) gives.
    assert done.stdout.endswith("[6 9 7 8 4 2 0 3 1 5]\n"), done.stderr
    return "Compiling" in done.stdout


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_cut_off_file_is_compiled_again_and_replaced(suffix, tmp_path):
    assert compiles(tmp_path)
    (file,) = tmp_path.rglob(f"*.{suffix}")
    file.write_bytes(file.read_bytes()[:60])
    assert compiles(tmp_path)
    assert not compiles(tmp_path)


def test_a_folder_that_cannot_be_made_is_done_without(tmp_path):
    (tmp_path / "file").touch()
    assert compiles(tmp_path / "file" / "cache")


@pytest.mark.skipif(os.name != "posix", reason="limits the size of files, as only POSIX can")
@posix_only
def test_a_full_disk_is_done_without(tmp_path):
    assert compiles(tmp_path, FULL_DISK)


def test_folders_that_are_long_unused_go(tmp_path):
    names = ["kernels-0123456789abcdef", "kernels-fedcba9876543210", "kernels-of-the-user"]
    for name, days in zip(names, (8, 1, 8), strict=True):
        (tmp_path / name / "part").mkdir(parents=True)
        os.utime(tmp_path / name, (time.time() - days * 86400,) * 2)
    compiles(tmp_path)
    assert [(tmp_path / name).exists() for name in names] == [False, True, True]
