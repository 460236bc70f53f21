"""The running JVM."""

import threading
from contextlib import suppress
from functools import cache

import jpype

from wekabridge.engines.provenance import record
from wekabridge.engines.weka.installation import Installation
from wekabridge.java.objects import java
from wekabridge.results import Provenance
from wekabridge.specs import Mode, Pipeline, Selector
from wekabridge.system import cache_folder
from wekabridge_arff import Dataset

#: WEKA's trees and networks are built and serialised by recursion.
_STACK_BYTES = 128 * 2**20
_WORKER_FLAGS = (
    "-Xrs",  # Signals keep their usual meaning.
    "-XX:+ExitOnOutOfMemoryError",  # WEKA would catch some of these, and carry on half-built.
    "-XX:+UseParallelGC",
    "-XX:-UsePerfData",
    "-Djava.awt.headless=true",
    "--add-opens=java.base/java.io=ALL-UNNAMED",  # To list the objects in a model file.
)

installation: Installation


def start(chosen: Installation) -> None:
    global installation
    installation = chosen
    threading.stack_size(_STACK_BYTES)
    with suppress(OSError):  # WEKA manages without, as on a read-only system.
        installation.weka_home.mkdir(parents=True, exist_ok=True)
    jpype.startJVM(
        str(installation.library),
        *installation.flags,
        *installation.package_flags,
        *_WORKER_FLAGS,
        f"-XX:ErrorFile={cache_folder() / 'java-crash.log'}",
        classpath=list(map(str, installation.class_path)),
        convertStrings=True,
        interrupt=True,
    )
    nowhere = java("java.io.PrintStream")(java("java.io.OutputStream").nullOutputStream())
    java("java.lang.System").setOut(nowhere)
    java("java.lang.System").setErr(nowhere)
    if installation.package_jars:
        packages = java("weka.core.WekaPackageManager")
        packages.m_offline = True  # Whatever the user's own WEKA settings say.
        packages.loadPackages(False, False, False)


@cache
def versions() -> dict[str, str]:
    return {
        "weka": java("weka.core.Version").VERSION.strip(),
        "java": java("java.lang.System").getProperty("java.version"),
    }


def provenance(
    data: Dataset, job: Pipeline | Selector | dict[str, str], mode: Mode | None = None
) -> Provenance:
    return record("weka", installation.math, versions(), data, job, mode)
