"""REPTree, which grows a tree on most of the rows and prunes it on the rest."""

import numpy as np

from wekabridge.algorithms.random_tree.flat_kernels import flatten
from wekabridge.algorithms.random_tree.learner import TreeLearner, View, answers_of, part_of
from wekabridge.algorithms.random_tree.tree import Tree, shown_places
from wekabridge.algorithms.random_tree.workspace import (
    MEAN,
    MOST_PACKED_CLASSES,
    SCATTER,
    WEIGHT,
    Indices,
    Sample,
)
from wekabridge.algorithms.rep_tree.kernels import Rules, grow, prune
from wekabridge.algorithms.rep_tree.parameters import REPTreeParameters
from wekabridge.algorithms.rep_tree.spec import REPTreeSpec
from wekabridge.errors import TrainingError
from wekabridge.numerics import Flags, Floats
from wekabridge.numerics.arithmetic import sums_in_order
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
            sample = part_of(
                sample, self._dealt(sample, spec.folds, not table.is_regression, random)
            )
        class_is_first = table.data.class_index == 0 and view.subset == table.predictors
        rules = Rules(float(spec.min_weight), spec.min_variance, spec.max_depth, class_is_first)
        places = self._places(view, sample)
        count, (stack, _, nodes) = self._with_space(
            len(sample.rows), lambda space: grow(self.data, sample, rules, places, *space)
        )

        has_answer, answers = nodes.has_answer[:count], nodes.sums[:count, : table.class_count]
        grown = np.where(has_answer[:, None], nodes.sums[:count], 0.0)
        if not table.is_regression:
            answers[has_answer] = self._probabilities(grown[has_answer])
        counts, errors = np.zeros((count, max(2, table.class_count))), np.zeros((2, count))
        if spec.prune:
            guesses = answers[:, 0] if table.is_regression else answers.argmax(axis=1)
            prune(self.data, held_out, guesses.astype(np.float64), counts, errors, stack, nodes)
            self._backfit(grown, counts, answers, has_answer)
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
            and weights.sum() < len(self.data.x_log_x)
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

    def _probabilities(self, class_weights: Floats) -> Floats:
        shares = self.table.class_count if self.spec.spread_initial_count else 1
        smoothed = class_weights + self.spec.initial_count / shares
        totals = sums_in_order(smoothed, axis=1)
        if not (abs(totals) > 0).all():
            raise TrainingError("REPTree cannot be trained on this data: a node has no weight.")
        return smoothed / totals[:, None]

    def _backfit(self, grown: Floats, counts: Floats, answers: Floats, has_answer: Flags) -> None:
        """Let the held-out rows count in the answers too."""
        if self.table.is_regression:
            weights = grown[:, WEIGHT] + counts[:, 0]
            means = (grown[:, MEAN] * grown[:, WEIGHT] + counts[:, 1]) / weights
            answers[weights > 0, 0] = means[weights > 0]
            has_answer |= weights > 0
        else:
            has_answer[:] = sums_in_order(grown + counts, axis=1) > 0
            if not has_answer[0]:
                raise TrainingError("REPTree cannot be trained on rows that have no weight.")
            answers[has_answer] = self._probabilities((grown + counts)[has_answer])

    @staticmethod
    def predict(parameters: REPTreeParameters, table: Table, task: Task) -> Floats:
        return answers_of(parameters.tree, table, task, normalizes=False)
