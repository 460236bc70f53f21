"""GreedyStepwise, which always takes the best next step."""

import sys
from typing import Any

from wekabridge.algorithms.greedy_stepwise.spec import GreedyStepwiseSpec
from wekabridge.errors import SpecError, TrainingError
from wekabridge.training import Found, Search, Subset, SubsetEvaluator
from wekabridge.training.subsets import Subsets, listed_start, toggled


class GreedyStepwise(Search[GreedyStepwiseSpec]):
    def find(self, evaluator: SubsetEvaluator[Any], predictors: Subset) -> Found:
        spec, listed = self.spec, listed_start(self.spec.start, self.spec.backward, predictors)
        space = Subsets(predictors, listed, evaluator, self.progress)
        subset, merit = space.start, space.start_merit
        moves: list[tuple[int, float]] = []
        while move := self._best_move(space, subset, merit):
            moves.append(move)
            subset, merit = toggled(subset, move[0]), move[1]
        # WEKA completes the subset even before a ranking, which can change CFS's last bits.
        completed = evaluator.completed(subset)
        if not spec.rank:
            return Found(completed, merit, space.trace)
        while move := self._best_move(space, subset, -sys.float_info.max):
            moves.append(move)
            subset = toggled(subset, move[0])
        if subset != (() if spec.backward else predictors):
            raise TrainingError(
                "GreedyStepwise -R cannot rank attributes whose merits are all NaN."
            )
        if spec.count > len(moves):
            raise SpecError(f"GreedyStepwise -N {spec.count} exceeds the {len(moves)} it ranked.")
        kept = spec.count if spec.count >= 0 else sum(merit > spec.threshold for _, merit in moves)
        selected = tuple(column for column, _ in moves[:kept])
        return Found(selected, float("nan"), space.trace, tuple(moves))

    def _best_move(
        self, space: Subsets, subset: Subset, to_beat: float
    ) -> tuple[int, float] | None:
        """Return the column to add or remove, and the merit after that."""
        backward = self.spec.backward
        takes_ties, move = backward or self.spec.conservative, None
        for column, merit in space.neighbours(subset, adds=not backward, removes=backward):
            if merit > to_beat or (takes_ties and merit == to_beat):
                move, to_beat = (column, merit), merit
        return move
