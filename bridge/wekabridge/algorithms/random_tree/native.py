"""RandomTree, which tries a few attributes, drawn at random, at each node."""

from functools import cached_property

import numpy as np

from wekabridge.algorithms.random_tree.flat_kernels import flatten
from wekabridge.algorithms.random_tree.kernels import Rules, backfit, grow
from wekabridge.algorithms.random_tree.learner import (
    NO_ANSWER,
    Space,
    TreeLearner,
    View,
    answers_of,
)
from wekabridge.algorithms.random_tree.parameters import RandomTreeParameters
from wekabridge.algorithms.random_tree.spec import RandomTreeSpec, attributes_tried
from wekabridge.algorithms.random_tree.tree import Tree, shown_places
from wekabridge.algorithms.random_tree.workspace import SCATTER, WEIGHT, Sample
from wekabridge.errors import TrainingError
from wekabridge.numerics import Floats
from wekabridge.training import Subset, Table, Task
from wekabridge.training.seeding import Seeder


class RandomTree(TreeLearner[RandomTreeSpec]):
    #: A forest sets it, to rank the attributes.
    keeps_gains = False

    def check(self, columns: Subset) -> None:
        super().check(columns)
        if (target := self.table.data.class_attribute).kind == "date":
            raise TrainingError(f"RandomTree cannot predict the date class {target.name!r}.")

    @cached_property
    def _seeder(self) -> Seeder:
        return Seeder(self.table)

    def _grow(self, view: View, sample: Sample, seed: int | None) -> RandomTreeParameters:
        spec, count = self.spec, len(view.columns)
        gains, leaves = np.empty((count, 2)), (NO_ANSWER, NO_ANSWER)
        if not count:
            return self._parameters(self._class_only_tree(sample), leaves, gains)
        random = self._seeder.generator(
            view.subset, sample.rows, spec.seed if seed is None else seed
        )
        rows, held_out = len(sample.rows), None
        if spec.backfit_folds > 0:
            sample, held_out = self._hold_out(sample, spec.backfit_folds, 1, random)
        tries = attributes_tried(spec.features, count)
        rules = Rules(tries, spec.min_weight, spec.min_variance, spec.max_depth, spec.random_ties)

        def attempt(space: Space) -> int:
            gains.fill(0)
            grown = grow(self.data, sample, rules, random.copy(), np.arange(count), gains, *space)
            if grown < 0 or held_out is None:
                return grown
            return backfit(self.data, held_out, *space) or grown

        grown, (_, _, nodes) = self._with_space(rows, attempt)
        arrays, sources = flatten(
            nodes, grown, self.table.class_count, view.is_nominal, not spec.allow_unclassified
        )
        tree = Tree(*arrays, view.is_nominal)
        if self.table.is_regression:
            sources = sources[tree.attributes < 0]
            sums = np.where(nodes.has_answer[sources, None], nodes.sums[sources], 0.0)
            leaves = sums[:, WEIGHT].copy(), sums[:, SCATTER].copy()
        return self._parameters(tree, leaves, gains)

    def _parameters(
        self, tree: Tree, leaves: tuple[Floats, Floats], gains: Floats
    ) -> RandomTreeParameters:
        spec, kept = self.spec, gains if self.keeps_gains else None
        printing = max(spec.max_depth, 0), shown_places(spec.decimal_places)
        return RandomTreeParameters(tree, *leaves, spec.allow_unclassified, *printing, kept)

    @staticmethod
    def predict(parameters: RandomTreeParameters, table: Table, task: Task) -> Floats:
        empty_answer = NO_ANSWER
        if parameters.allow_unclassified:
            empty_answer = np.full(table.class_count, np.nan if table.is_regression else 0.0)
        # With no attributes the answer is ZeroR's, which is divided already.
        normalizes = bool(task.columns) and not table.is_regression
        return answers_of(parameters.tree, table, task, normalizes, empty_answer)
