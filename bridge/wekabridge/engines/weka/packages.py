"""WEKA's packages. Installing one by name or address is all that ever goes online."""

import os
import pickle
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

from wekabridge.engines.weka.installation import Installation
from wekabridge.engines.weka.pool import workers
from wekabridge.engines.weka.worker import Worker
from wekabridge.errors import SpecError
from wekabridge.results import ignore_progress


@dataclass(frozen=True)
class Package:
    """An installed package. ``note`` is what its authors tell those who install it."""

    name: str
    version: str
    title: str
    folder: Path
    note: str


def installed() -> list[Package]:
    return cast(list[Package], _ask(Installation.find("platform"), "installed"))


def install(
    source: str, version: str | None = None, repository: str | None = None
) -> list[Package]:
    """Install a package by name, zip file or address. Return it, after any that it needed.

    ``version`` defaults to the latest that suits this WEKA, and ``repository`` to WEKA's own.
    """
    installation = Installation.find("platform")
    installation = replace(installation, weka_home=installation.home_for_new_packages)
    is_address = source.startswith(("http://", "https://"))
    is_name = not (is_address or source.lower().endswith(".zip"))
    if not is_name and version is not None:
        raise SpecError("A version goes with a package's name. A zip file holds only one.")
    if not (is_name or is_address or Path(source).is_file()):
        raise SpecError(f"{source}: there is no such file.")
    # Windows cannot replace a jar that a worker has open.
    workers.retire()
    # WEKA never closes a zip file, so Windows can delete it only once the worker has ended.
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        if is_name:
            named = _ask(installation, "install_named", source, version, repository, Path(folder))
            return cast(list[Package], named)
        place = source if is_address else os.fspath(Path(source).absolute())
        return [_ask(installation, "install_zip", place, Path(folder))]


def remove(name: str) -> Package:
    # Windows cannot delete a jar that a worker has open.
    workers.retire()
    return cast(Package, _ask(Installation.find("platform"), "remove", name))


def _ask(installation: Installation, task: str, *arguments: object) -> Any:
    """Use a worker of its own, since a JVM cannot forget a package that it has met."""
    worker = Worker(replace(installation, package_jars=()))
    try:
        kind, value = worker.call(pickle.dumps((f"packages.{task}", arguments)), ignore_progress)
    finally:
        worker.stop()
    if kind == "error":
        raise value
    return value
