"""What the package asks of the operating system: a folder of its own, and an end to workers."""

import os
import time
from pathlib import Path
from threading import Thread

from platformdirs import user_cache_path


def cache_folder() -> Path:
    return user_cache_path("wekabridge", appauthor=False)


def end_with(parent: int) -> None:
    """Exit once that process has gone, even if another holds its end of a pipe open."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    # On Windows a launcher stands in between, and a process's parent never changes.
    if os.name == "posix":
        Thread(target=watch, daemon=True).start()
