"""Progress on stderr, when that is a terminal."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from rich.progress import Progress as Display
    from rich.progress import TaskID

    from wekabridge.results import Progress

_log = logging.getLogger("wekabridge")


class LiveProgress(logging.Handler):
    """A watcher that shows a line for each unit of work, and erases them when its block ends.

    Meanwhile it prints each of the package's log messages, once.
    """

    def __init__(self) -> None:
        super().__init__()
        self._said: set[str] = set()
        self._display: Display | None = None
        self._lock = Lock()
        self._lines: dict[str, TaskID] = {}

    def __enter__(self) -> Self:
        if sys.stderr.isatty():
            self._display, self._lines = _new_display(), {}
            self._display.add_task("starting", total=None)
            self._display.start()
            _log.setLevel(logging.INFO)
            _log.addHandler(self)
        return self

    def emit(self, record: logging.LogRecord) -> None:
        message, display = record.getMessage(), self._display
        if display is not None and message not in self._said:
            self._said.add(message)
            display.console.print(message, style="dim", markup=False, highlight=False)

    def __exit__(self, *_: object) -> None:
        _log.removeHandler(self)
        with self._lock:
            if self._display is not None:
                self._display.stop()
            self._display = None

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Clear the terminal of progress while results are printed."""
        self.__exit__()
        yield
        self.__enter__()

    def __call__(self, progress: "Progress") -> None:
        with self._lock:
            display = self._display
            if display is None:
                return
            if progress.unit not in self._lines:
                # The first unit takes over the line that showed start-up.
                line = display.add_task("", total=None) if self._lines else display.task_ids[0]
                # Work that was done before, as in a resumed run, says nothing about the pace.
                display.reset(line, completed=progress.done)
                self._lines[progress.unit] = line
            count = f"{progress.done:,}" + (f" of {progress.total:,}" if progress.total else "")
            display.update(
                self._lines[progress.unit],
                description=f"{count} {progress.unit}",
                completed=progress.done,
                total=progress.total,
            )


def _new_display() -> "Display":
    from rich import progress as bars
    from rich.console import Console
    from rich.text import Text

    class TimeLeft(bars.TimeRemainingColumn):
        def render(self, task: bars.Task) -> Text:
            return super().render(task) + " left" if task.time_remaining else Text()

    console = Console(stderr=True)
    return bars.Progress(
        bars.SpinnerColumn("line" if console.options.ascii_only else "dots"),
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(bar_width=20),
        bars.TimeElapsedColumn(),
        TimeLeft(),
        console=console,
        transient=True,
        redirect_stdout=False,
        refresh_per_second=5,
        speed_estimate_period=600,
    )
