"""Progress on stderr, when that is a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wekabridge.engines.protocol import Progress, Watcher


@contextmanager
def live_progress() -> Iterator["Watcher"]:
    """Give a watcher that shows a line for each unit of work, and erase them at the end."""
    if not sys.stderr.isatty():
        yield lambda progress: None
        return

    from rich import progress as bars
    from rich.console import Console

    display = bars.Progress(
        bars.SpinnerColumn(),
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(bar_width=20),
        bars.TimeElapsedColumn(),
        bars.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=5,
        speed_estimate_period=300,
    )
    # The first unit to report takes over the line that shows start-up.
    unclaimed = [display.add_task("starting", total=None)]
    lines: dict[str, bars.TaskID] = {}
    lock = Lock()

    def show(progress: "Progress") -> None:
        count = f"{progress.done:,}" + (f" of {progress.total:,}" if progress.total else "")
        with lock:
            if progress.unit not in lines:
                line = unclaimed.pop() if unclaimed else display.add_task("", total=None)
                # Work that was done before, as in a resumed run, says nothing about the pace.
                display.reset(line, completed=progress.done)
                lines[progress.unit] = line
        display.update(
            lines[progress.unit],
            description=f"{count} {progress.unit}",
            completed=progress.done,
            total=progress.total,
        )

    with display:
        yield show
