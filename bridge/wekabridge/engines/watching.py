"""Telling apart the progress of runs that share one watcher."""

from dataclasses import replace

from wekabridge.engines.protocol import Watcher


def labelled(watcher: Watcher, label: str) -> Watcher:
    """Return a watcher that passes progress on with ``label`` after its unit."""
    return lambda progress: watcher(replace(progress, unit=f"{progress.unit} ({label})"))
