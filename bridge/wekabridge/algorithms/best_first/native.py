"""BestFirst, which keeps a short list of subsets to go on from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from wekabridge.algorithms.best_first.spec import BestFirstSpec
from wekabridge.training import Found, Search, Subset, SubsetEvaluator
from wekabridge.training.subsets import Subsets, listed_start, toggled

_LEAST_GAIN = 1e-5


class _Entry(NamedTuple):
    """A subset, as its parent and the column that differs, since few are ever spelt out."""

    merit: float
    parent: Subset
    column: int | None

    @property
    def subset(self) -> Subset:
        return self.parent if self.column is None else toggled(self.parent, self.column)


@dataclass(frozen=True)
class Explored(Found):
    """``parents`` are the subsets whose neighbours were tried, in order."""

    parents: Sequence[Subset] = ()


class BestFirst(Search[BestFirstSpec]):
    def find(self, evaluator: SubsetEvaluator[Any], predictors: Subset) -> Found:
        direction, patience = self.spec.direction, self.spec.patience
        listed = listed_start(self.spec.start, direction == 0, predictors)
        space = Subsets(predictors, listed, evaluator, self.progress)
        best = _Entry(space.start_merit, space.start, None)
        # WEKA takes the start's size from the list, even if that has repeats or the class.
        frontier, best_size, stale_steps = [best], len(listed), 0
        parents = []
        while frontier and stale_steps < patience:
            parent = frontier.pop(0).subset
            parents.append(parent)
            members, stale_steps = set(parent), stale_steps + 1
            for column, merit in space.neighbours(
                parent, adds=direction != 0, removes=direction != 1
            ):
                if not (len(frontier) == patience and merit <= frontier[-1].merit):
                    _insert(frontier, _Entry(merit, parent, column), patience)
                if not merit >= best.merit:
                    continue
                if column in members:
                    size = len(parent) - 1
                    improves = merit > best.merit or size < best_size
                else:
                    size, improves = len(parent) + 1, merit - best.merit > _LEAST_GAIN
                if improves:
                    best, best_size, stale_steps = _Entry(merit, parent, column), size, 0
        return Explored(evaluator.completed(best.subset), best.merit, space.trace, parents=parents)


def _insert(frontier: list[_Entry], entry: _Entry, size: int) -> None:
    """Insert by merit. As in WEKA, duplicates are kept and NaN can overfill the list."""
    beaten = next((place for place, each in enumerate(frontier) if entry.merit > each.merit), None)
    if beaten is not None and len(frontier) == size:
        frontier.pop()
    frontier.insert(len(frontier) if beaten is None else beaten, entry)


def evaluations_in_weka(spec: BestFirstSpec, found: Explored, predictors: Subset) -> int:
    """Return the count that WEKA prints. It forgets its merits when it has too many to keep."""
    count, room = int(bool(spec.start) or spec.direction == 0), spec.cache_size * len(found.names)
    parents = [sum(1 << column for column in parent) for parent in found.parents]
    known, added = set(parents[:1]), 0
    for parent in parents:
        adding = [column for column in predictors if spec.direction and not parent >> column & 1]
        removing = [column for column in predictors if spec.direction != 1 and parent >> column & 1]
        for subset in (parent ^ 1 << column for column in adding + removing):
            if subset not in known:
                if added > room:
                    known, added = set(), 0
                known.add(subset)
                count, added = count + 1, added + 1
    return count
