"""Runs a test's own function beside a JVM, to ask Java or WEKA for the expected value."""

import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache

import cloudpickle

from wekabridge.engines.weka.installation import Installation


def in_java(function, *arguments, math="platform"):
    """Return ``function(*arguments)`` from a process in which ``jpype`` reaches WEKA."""
    # Test modules cannot be imported by name, so their functions travel whole.
    cloudpickle.register_pickle_by_value(sys.modules[function.__module__])
    call = cloudpickle.dumps((function, arguments))
    return _process(Installation.find(math)).submit(_call, call).result()


@cache
def _process(installation):
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _start, (installation,))


def _start(installation):
    from wekabridge.engines.weka.jvm import runtime

    runtime.start(installation)


def _call(call):
    function, arguments = cloudpickle.loads(call)
    # The worker's threads have the deep stack that WEKA needs.
    from wekabridge.java.threads import threads

    return threads.submit(function, *arguments).result()
