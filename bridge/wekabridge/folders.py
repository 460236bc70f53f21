"""Where the package keeps files of its own."""

from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    return user_cache_path("wekabridge", appauthor=False)
