"""REPTree, which grows a tree on most of the rows and prunes it on the rest."""

import numpy as np

from wekabridge.algorithms.random_tree.flat_kernels import flatten
from wekabridge.algorithms.random_tree.learner import TreeLearner, View, answers_of, part_of
from wekabridge.algorithms.random_tree.tree import Tree, shown_places
from wekabridge.algorithms.random_tree.workspace import (
    MOST_PACKED_CLASSES,
    SCATTER,
    WEIGHT,
    Indices,
    Sample,
)
from wekabridge.algorithms.rep_tree.answers import backfit, prune, set_answers
from wekabridge.algorithms.rep_tree.kernels import Rules, grow
from wekabridge.algorithms.rep_tree.parameters import REPTreeParameters
from wekabridge.algorithms.rep_tree.spec import REPTreeSpec
from wekabridge.errors import TrainingError
from wekabridge.numerics import Floats
from wekabridge.numerics.java_random import generator
from wekabridge.numerics.sort import sort_rows, tie_orders
from wekabridge.training import Table, Task


class REPTree(TreeLearner[REPTreeSpec]):
    def _grow(self, view: View, sample: Sample, seed: int | None) -> REPTreeParameters:
        spec, table, decimals = self.spec, self.table, shown_places(self.spec.decimal_places)
        if not view.subset:
            return REPTreeParameters.of_zero_r(self._class_only_tree(sample), decimals)
        random = generator(spec.seed if seed is None else seed)
        if spec.prune:
            sample, held_out = self._hold_out(sample, spec.folds, 0, random)
        else:
            sample = part_of(sample, self._dealt(sample, spec.folds, random))
        class_is_first = table.data.class_index == 0 and view.subset == table.predictors
        rules = Rules(float(spec.min_weight), spec.min_variance, spec.max_depth, class_is_first)
        places = self._places(view, sample)
        count, (stack, _, nodes) = self._with_space(
            len(sample.rows), lambda space: grow(self.data, sample, rules, places, *space)
        )

        grown, guesses = np.zeros((count, nodes.sums.shape[1])), np.zeros(count)
        counts, errors = np.zeros((count, max(2, table.class_count))), np.zeros((2, count))
        head_start = spec.initial_count / (table.class_count if spec.spread_initial_count else 1)
        has_weight = set_answers(nodes, table.is_regression, head_start, grown, guesses)
        if spec.prune and has_weight:
            prune(self.data, held_out, guesses, counts, errors, stack, nodes)
            has_weight = backfit(nodes, table.is_regression, head_start, grown, counts)
        if not has_weight:
            raise TrainingError("REPTree cannot be trained on this data: a node has no weight.")
        if table.is_regression:
            grown, counts = grown[:, [SCATTER, WEIGHT]], np.column_stack([errors[0], counts[:, 0]])
        arrays, sources = flatten(nodes, count, table.class_count, view.is_nominal, True)
        tree = Tree(*arrays, view.is_nominal)
        leaves = sources[tree.attributes < 0]
        return REPTreeParameters(tree, grown[leaves], counts[leaves], decimals)

    def _places(self, view: View, sample: Sample) -> Indices:
        """Return each row's place in each attribute's order, unless no sum depends on it."""
        count, weights = len(sample.rows), sample.weights
        is_whole = (
            not self.table.is_regression
            and view.is_complete[sample.rows].all()
            and ((weights % 1 == 0) & (weights > 0)).all()
            and weights.sum() < len(self.data.logs.table)
            and self.table.class_count <= MOST_PACKED_CLASSES
        )
        places = np.empty((len(view.subset), 0 if is_whole else count), dtype=np.uint32)
        for own, column in zip(places, () if is_whole else view.subset, strict=False):
            if self.table.is_nominal(column):
                order = np.argsort(self._is_missing[column, sample.rows], kind="stable")
            else:
                order = np.arange(count)
                sort_rows(order, self.table.ranks(column)[sample.rows], tie_orders())
            own[order] = np.arange(count)
        return places

    @staticmethod
    def predict(parameters: REPTreeParameters, table: Table, task: Task) -> Floats:
        return answers_of(parameters.tree, table, task, normalizes=False)
