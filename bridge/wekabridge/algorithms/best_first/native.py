"""BestFirst, which keeps a short list of subsets to go on from."""

from typing import Any

from wekabridge.algorithms.best_first.spec import BestFirstSpec
from wekabridge.training import Found, Search, Subset, SubsetEvaluator
from wekabridge.training.searches import Subsets, listed_start

_LEAST_GAIN = 1e-5


class BestFirst(Search[BestFirstSpec]):
    def find(self, evaluator: SubsetEvaluator[Any], predictors: Subset) -> Found:
        spec, space = self.spec, Subsets(predictors, evaluator, self.progress)
        listed = listed_start(spec.start, spec.direction == 0, space.predictors)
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
                    improves = merit > best_merit or (
                        merit == best_merit and len(subset) < best_size
                    )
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
