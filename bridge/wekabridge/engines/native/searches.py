"""BestFirst and GreedyStepwise, over any function that gives subsets their merits."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from wekabridge.engines.native.table import Subset
from wekabridge.engines.protocol import Progress, Watcher
from wekabridge.errors import SpecError, TrainingError
from wekabridge.results import Provenance, Selection, Step
from wekabridge.specs import BestFirstSpec, GreedyStepwiseSpec, SearchSpec
from wekabridge_arff import Dataset

Merits = Callable[[Sequence[Subset]], Sequence[float]]

_LEAST_GAIN = 1e-5


@dataclass(frozen=True)
class Found:
    """The selection, every merit seen in search order, and the ranking if one was asked for."""

    selected: Subset
    merit: float
    trace: dict[Subset, float]
    ranking: tuple[tuple[int, float], ...] = ()

    def selection(self, data: Dataset, seconds: float, provenance: Provenance) -> Selection:
        def named(subset: Subset) -> tuple[str, ...]:
            return tuple(data.names[column] for column in subset)

        return Selection(
            selected=named(self.selected),
            indices=self.selected,
            merit=self.merit,
            trace=tuple(Step(named(subset), merit) for subset, merit in self.trace.items()),
            ranking=tuple((data.names[column], merit) for column, merit in self.ranking),
            seconds=seconds,
            provenance=provenance,
        )


class _Space:
    """The subsets of some attributes, each evaluated once."""

    def __init__(self, predictors: Subset, merits: Merits, watcher: Watcher) -> None:
        self.predictors, self._merits, self._watcher = predictors, merits, watcher
        self.trace: dict[Subset, float] = {}

    def evaluate(self, subsets: Sequence[Subset]) -> list[tuple[Subset, float]]:
        if new := [subset for subset in subsets if subset not in self.trace]:
            self.trace.update(zip(new, self._merits(new), strict=True))
            self._watcher(Progress("subsets", len(self.trace)))
        return [(subset, self.trace[subset]) for subset in subsets]

    def subset_of(self, columns: Sequence[int]) -> Subset:
        return tuple(sorted(set(columns).intersection(self.predictors)))

    def additions(self, subset: Subset) -> list[Subset]:
        absent = sorted(set(self.predictors).difference(subset))
        return [tuple(sorted((*subset, column))) for column in absent]

    def removals(self, subset: Subset) -> list[Subset]:
        return [subset[:position] + subset[position + 1 :] for position in range(len(subset))]


def search(spec: SearchSpec, predictors: Subset, merits: Merits, watcher: Watcher) -> Found:
    """Search among ``predictors``, which are all the attributes but one, the class."""
    space = _Space(predictors, merits, watcher)
    if isinstance(spec, BestFirstSpec):
        return _best_first(spec, space)
    return _greedy_stepwise(spec, space)


def _listed(ranges: str, backward: bool, predictors: Subset) -> list[int]:
    """Return the columns to start from as listed, with any repeats and the class."""
    if not ranges:
        return list(predictors) if backward else []
    count, listed = len(predictors) + 1, list[int]()
    for part in ranges.lower().split(","):
        words = [word.strip() for word in part.split("-")]
        bounds = [{"first": 1, "last": count}.get(word) or int(word) for word in words]
        if max(bounds) > count:
            raise SpecError(f"-P {ranges} goes past the last attribute, which is number {count}.")
        listed += range(min(bounds) - 1, max(bounds))
    return listed


def _best_first(spec: BestFirstSpec, space: _Space) -> Found:
    listed = _listed(spec.start, spec.direction == 0, space.predictors)
    frontier = space.evaluate([space.subset_of(listed)])
    best, best_merit = frontier[0]
    # WEKA takes the start's size from the list, even if that has repeats or the class.
    best_size, stale_steps = len(listed), 0
    while frontier and stale_steps < spec.patience:
        parent, _ = frontier.pop(0)
        neighbours = space.additions(parent) if spec.direction != 0 else []
        neighbours += space.removals(parent) if spec.direction != 1 else []
        stale_steps += 1
        for subset, merit in space.evaluate(neighbours):
            _offer(frontier, subset, merit, spec.patience)
            if len(subset) > len(parent):
                improves = merit - best_merit > _LEAST_GAIN
            else:
                improves = merit > best_merit or (merit == best_merit and len(subset) < best_size)
            if improves:
                best, best_merit, best_size, stale_steps = subset, merit, len(subset), 0
    return Found(best, best_merit, space.trace)


def _offer(frontier: list[tuple[Subset, float]], subset: Subset, merit: float, size: int) -> None:
    """Insert by merit. As in WEKA, duplicates are kept and NaN can overfill the list."""
    is_full = len(frontier) == size
    if is_full and merit <= frontier[-1][1]:
        return
    beaten = next((place for place, (_, other) in enumerate(frontier) if merit > other), None)
    if beaten is not None and is_full:
        frontier.pop()
    frontier.insert(len(frontier) if beaten is None else beaten, (subset, merit))


def _greedy_stepwise(spec: GreedyStepwiseSpec, space: _Space) -> Found:
    start = space.subset_of(_listed(spec.start, spec.backward, space.predictors))
    ((subset, merit),) = space.evaluate([start])
    moves: list[tuple[int, float]] = []
    while step := _greedy_step(spec, space, subset, merit):
        moves.append((_moved(subset, step[0]), step[1]))
        subset, merit = step
    if not spec.rank:
        return Found(subset, merit, space.trace)
    while step := _greedy_step(spec, space, subset, -sys.float_info.max):
        moves.append((_moved(subset, step[0]), step[1]))
        subset = step[0]
    if subset != (() if spec.backward else space.predictors):
        raise TrainingError("GreedyStepwise -R cannot rank attributes whose merits are all NaN.")
    if spec.count > len(moves):
        raise SpecError(f"GreedyStepwise -N {spec.count} exceeds the {len(moves)} it ranked.")
    kept = spec.count if spec.count >= 0 else sum(merit > spec.threshold for _, merit in moves)
    selected = tuple(column for column, _ in moves[:kept])
    return Found(selected, float("nan"), space.trace, tuple(moves))


def _greedy_step(
    spec: GreedyStepwiseSpec, space: _Space, subset: Subset, to_beat: float
) -> tuple[Subset, float] | None:
    neighbours = space.removals(subset) if spec.backward else space.additions(subset)
    takes_ties, step = spec.backward or spec.conservative, None
    for neighbour, merit in space.evaluate(neighbours):
        if merit > to_beat or (takes_ties and merit == to_beat):
            step, to_beat = (neighbour, merit), merit
    return step


def _moved(before: Subset, after: Subset) -> int:
    (column,) = set(before) ^ set(after)
    return column
