"""RandomForest, which is Bagging of RandomTrees with a row's copies as its weight."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, cast

import numpy as np

from wekabridge.algorithms.bagging.native import Bagging
from wekabridge.algorithms.listing import listed
from wekabridge.algorithms.random_forest.parameters import (
    Importance,
    RandomForestParameters,
    ranking_of,
)
from wekabridge.algorithms.random_forest.spec import RandomForestSpec
from wekabridge.algorithms.random_tree.native import RandomTree
from wekabridge.algorithms.random_tree.tree import shown_places
from wekabridge.numerics.sort import sort_order
from wekabridge.results import Parameters
from wekabridge.training import Learner, Subset, Task


class RandomForest(Learner[RandomForestSpec]):
    predict = staticmethod(Bagging.predict)

    def check(self, columns: Subset) -> None:
        super().check(columns)
        self._bagging.check(columns)

    @cached_property
    def _bagging(self) -> Bagging:
        bagging = Bagging(self.spec.as_bagging(), self.table, self.workers)
        cast(RandomTree, bagging.base).keeps_gains = self.spec.attribute_importance
        return bagging

    def fit(self, tasks: Sequence[Task]) -> list[Parameters]:
        self._bagging.progress = self.progress
        return list(map(self._forest, tasks, self._bagging.fit(tasks)))

    def _forest(self, task: Task, bagged: Any) -> RandomForestParameters:
        if task.seed is not None:
            # A forest passes a new seed on to the tree that it lists.
            tree = listed(self._bagging.spec.classifier, {"-S": task.seed})
            bagged = replace(bagged, base=str(tree))
        if not self.spec.attribute_importance:
            return RandomForestParameters(**vars(bagged), importance=None)
        sums = np.zeros((len(task.columns), 2))
        for member in bagged.members:
            sums += member.gains
        scores, node_counts = sums[:, 0] / np.maximum(sums[:, 1], 1), sums[:, 1].copy()
        is_unreduced = task.columns == self.table.predictors
        class_index = self.table.data.class_index if is_unreduced else len(scores)
        ranking = ranking_of(sort_order(np.insert(scores, class_index, 0.0)), class_index)
        importance = Importance(
            scores, node_counts, ranking, shown_places(self.spec.decimal_places)
        )
        members = tuple(replace(member, gains=None) for member in bagged.members)
        return RandomForestParameters(**vars(bagged) | {"members": members}, importance=importance)
