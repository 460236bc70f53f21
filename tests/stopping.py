"""Stopping a study in the middle, as a user or the system would."""

import signal
import sys
import tempfile
import time

import psutil


def stop_midway(words, lines, blow):
    """Signal a command once it has saved five lines, and see that it leaves no process."""
    with tempfile.TemporaryFile() as stderr:
        process = psutil.Popen([sys.executable, "-m", "wekabridge", *words], stderr=stderr)
        try:
            deadline = time.monotonic() + 60
            while not (lines.exists() and lines.read_text().count("\n") >= 5):
                assert time.monotonic() < deadline
                time.sleep(0.01)
            workers = process.children(recursive=True)
            # A terminal sends Ctrl-C to the workers too.
            for target in [process, *workers] if blow == signal.SIGINT else [process]:
                target.send_signal(blow)
            status = process.wait(5)
        finally:
            if process.is_running():
                process.kill()
        deadline = time.monotonic() + 5
        while any(w.is_running() and w.status() != psutil.STATUS_ZOMBIE for w in workers):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        stderr.seek(0)
        if blow == signal.SIGINT:
            assert (status, stderr.read()) == (130, b"")
