"""GreedyStepwise, which always takes the best next step."""

import sys
from typing import Any

from wekabridge.algorithms.greedy_stepwise.spec import GreedyStepwiseSpec
from wekabridge.errors import SpecError, TrainingError
from wekabridge.training import Found, Search, Subset, SubsetEvaluator
from wekabridge.training.searches import Subsets, listed_start


class GreedyStepwise(Search[GreedyStepwiseSpec]):
    def find(self, evaluator: SubsetEvaluator[Any], predictors: Subset) -> Found:
        spec, space = self.spec, Subsets(predictors, evaluator, self.progress)
        start = space.subset_of(listed_start(spec.start, spec.backward, space.predictors))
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
            raise TrainingError(
                "GreedyStepwise -R cannot rank attributes whose merits are all NaN."
            )
        if spec.count > len(moves):
            raise SpecError(f"GreedyStepwise -N {spec.count} exceeds the {len(moves)} it ranked.")
        kept = spec.count if spec.count >= 0 else sum(merit > spec.threshold for _, merit in moves)
        selected = tuple(column for column, _ in moves[:kept])
        return Found(selected, float("nan"), space.trace, tuple(moves))


def _greedy_step(
    spec: GreedyStepwiseSpec, space: Subsets, subset: Subset, to_beat: float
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
