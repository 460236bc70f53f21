"""Time every feature through every interface, beside WEKA and the fastest Python peer.

    uv run python scripts/benchmark.py paper     # the headline
    uv run python scripts/benchmark.py           # every group

Each measurement has a process of its own and follows a warm-up, so that neither numba's
compilation nor Java's counts. A command's time includes starting Python and reading the data.
Needs Linux, for peak memory, and an idle machine.
"""

import argparse
import os
import signal
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Timer

import wekabridge as wb
from benchmarks.cases import CASES, DATA, Case

COLUMNS = ("WEKA", "peer", "function", "one core", "estimator", "command")
OURS = COLUMNS[2:]
REPEAT_FOR_SECONDS = 0.7
PEER_LIMIT_SECONDS = 30
WARM_UP_ROWS_PER_CLASS = 15


@dataclass(frozen=True)
class Measurement:
    seconds: float
    megabytes: float


def write_inputs(case: Case, scale: int, folder: Path) -> None:
    data = case.shape.make(scale)
    wb.write(data, folder / DATA)
    few = data.take(range(WARM_UP_ROWS_PER_CLASS * (len(data.labels) or 2)))
    wb.write(few, folder / "warm" / DATA)
    if case.group in ("data", "other"):
        model = wb.fit(data, classifier="NaiveBayes", engine="native")
        for place, rows in ((folder, data), (folder / "warm", few)):
            wb.write(rows, place / "data.csv")
            wb.write(rows.take([0]), place / "row.csv")
            wb.save_model(model, place / "data.json")


def wants_another(door: str, times: list[float]) -> bool:
    """Ours runs at least twice unless it is long, since the first run may compile a kernel."""
    return sum(times) < REPEAT_FOR_SECONDS or (door in OURS and len(times) < 2 and times[0] < 20)


def time_door(case: Case, door: str, folder: Path) -> None:
    """Print the best time of as many runs as fit into a moment."""
    warm, file = folder / "warm" / DATA, folder / DATA
    case.doors[door](wb.read(warm), warm)()
    work = case.doors[door](wb.read(file), file)
    times: list[float] = []
    while wants_another(door, times):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    print(min(times))


def run(argv: list[str], folder: Path, limit: float) -> tuple[Measurement, str] | None:
    """Return a process's time, peak memory and output, or None if it passed the limit."""
    with (folder / "out").open("w") as out, (folder / "err").open("w") as err:
        started = time.perf_counter()
        process = subprocess.Popen(argv, cwd=folder, stdout=out, stderr=err, start_new_session=True)
    timer = Timer(limit, os.killpg, (process.pid, signal.SIGKILL))
    timer.start()
    _, status, usage = os.wait4(process.pid, 0)
    timer.cancel()
    seconds = time.perf_counter() - started
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode and seconds < limit:
        sys.exit(f"{argv} failed:\n{(folder / 'err').read_text()}")
    measured = Measurement(seconds, usage.ru_maxrss / 1024), (folder / "out").read_text()
    return None if process.returncode else measured


def inner(*words: object) -> list[str]:
    return [sys.executable, str(Path(__file__).resolve()), "--inner", *map(str, words)]


def measure(index: int, door: str, folder: Path, limit: float) -> Measurement | None:
    if door != "command":
        result = run(inner(index, door), folder, limit)
        return result and Measurement(float(result[1].split()[-1]), result[0].megabytes)
    runs: list[Measurement] = []
    while wants_another(door, [each.seconds for each in runs]):
        result = run([sys.executable, "-m", "wekabridge", *CASES[index].command], folder, limit)
        if result is None:
            return None
        runs.append(result[0])
    return min(runs, key=lambda each: each.seconds)


def cell(door: str, row: dict[str, Measurement | None]) -> str:
    if door not in row:
        return ""
    if (own := row[door]) is None:
        return "timed out"
    reference = row.get("WEKA")
    ratio = f" (**{reference.seconds / own.seconds:.3g}x**)" if reference and door in OURS else ""
    return f"{own.seconds:.3g} s{ratio}, {own.megabytes:.0f} MB"


def benchmark(index: int, arguments: argparse.Namespace) -> None:
    case = CASES[index]
    doors = [*case.doors, *["command"] * bool(case.command)]
    previous: dict[str, Measurement | None] = {}
    for scale in case.scales[: 1 if arguments.base_size else None]:
        with TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "warm").mkdir()
            subprocess.run(inner(index, scale), cwd=folder, check=True)
            row = {}
            for door in (door for door in doors if door in arguments.doors):
                # What was slow at the base size is not tried at ten times that.
                before = previous.get(door) if scale > 1 else Measurement(0, 0)
                fits = before is not None and before.seconds * scale < arguments.scaled_limit
                limit = PEER_LIMIT_SECONDS if door == "peer" else arguments.limit
                if fits:
                    row[door] = measure(index, door, folder, limit)
        cells = [case.group, case.name, case.shape.describe(scale)]
        print("|", " | ".join(cells + [cell(door, row) for door in COLUMNS]), "|", flush=True)
        previous = row


def main() -> None:
    groups = list(dict.fromkeys(case.group for case in CASES))
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("groups", nargs="*", help=f"any of: {', '.join(groups)}")
    parser.add_argument("--data", nargs="+", default=[""], help="only data described so")
    parser.add_argument("--doors", nargs="+", default=COLUMNS, choices=COLUMNS)
    parser.add_argument("--base-size", action="store_true", help="skip ten times the rows")
    parser.add_argument("--limit", type=float, default=300, help="seconds for one measurement")
    parser.add_argument(
        "--scaled-limit", type=float, default=15, help="skip a scaled run expected to take longer"
    )
    parser.add_argument("--inner", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.inner:
        case, step = CASES[int(arguments.inner[0])], arguments.inner[1]
        if step.isdigit():
            return write_inputs(case, int(step), Path.cwd())
        return time_door(case, step, Path.cwd())
    if unknown := set(arguments.groups).difference(groups):
        parser.error(f"no such group: {', '.join(unknown)}")
    print("| Group | Work | Data |", " | ".join(COLUMNS), "|")
    print("|---" * (3 + len(COLUMNS)) + "|")
    for index, case in enumerate(CASES):
        is_wanted = any(text in case.shape.describe(1) for text in arguments.data)
        if is_wanted and case.group in (arguments.groups or groups):
            benchmark(index, arguments)
    return None


if __name__ == "__main__":
    main()
