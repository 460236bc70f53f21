"""What the package asks of the operating system: a folder of its own, and an end to workers."""

import ctypes
import os
import sys
import time
from pathlib import Path
from threading import Thread

from platformdirs import user_cache_path

# Windows calls these SYNCHRONIZE and INFINITE.
_MAY_WAIT, _FOR_EVER = 0x100000, -1


def cache_folder() -> Path:
    return user_cache_path("wekabridge", appauthor=False)


def end_with(parent: int) -> None:
    """Exit once that process has gone, even if another holds its end of a pipe open."""

    def watch() -> None:
        _wait_for(parent)
        os._exit(1)

    Thread(target=watch, daemon=True).start()


def _wait_for(parent: int) -> None:
    if sys.platform == "win32":
        # A launcher may stand in between, and a process's parent never changes.
        system = ctypes.WinDLL("kernel32")
        system.OpenProcess.restype = ctypes.c_void_p
        handle = ctypes.c_void_p(system.OpenProcess(_MAY_WAIT, False, parent))
        system.WaitForSingleObject(handle, _FOR_EVER)
    else:
        while os.getppid() == parent:
            time.sleep(0.2)
