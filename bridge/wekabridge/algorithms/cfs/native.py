"""CfsSubsetEval: a good subset's attributes go with the class, and not with each other."""

from bisect import insort
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from wekabridge.algorithms.cfs.correlations import Correlations, Pearson, Uncertainties
from wekabridge.algorithms.cfs.kernels import neighbour_merits
from wekabridge.algorithms.cfs.spec import CfsSubsetEvalSpec
from wekabridge.numerics import Floats, Ints
from wekabridge.training import Subset, SubsetEvaluator, Table, Workers

_CELLS_WORTH_SHARING = 2**19


class CfsSubsetEval(SubsetEvaluator[CfsSubsetEvalSpec]):
    """Correlations are found when first needed, and kept.

    The last bit of one can depend on which attribute comes first. In a search WEKA puts the later
    column first, but for a pair that it first needs afterwards, the one that is already selected.
    """

    def __init__(self, spec: CfsSubsetEvalSpec, table: Table, workers: Workers) -> None:
        super().__init__(spec, table, workers)
        self._predictors = np.array(table.predictors, dtype=np.int64)
        self._rows: dict[int, Floats] = {}
        self._late_pairs: defaultdict[int, dict[int, float]] = defaultdict(dict)
        self._precomputes = spec.precompute and spec.pool_size > 1
        #: The attributes that the search has paired with every other.
        self._paired_with_all = set(table.predictors if self._precomputes else ())

    def merits(self, subsets: Sequence[Subset]) -> list[float]:
        return [float(self._merits_around(subset)[-1]) for subset in subsets]

    def neighbour_merits(self, subset: Subset, columns: Ints) -> Floats:
        # A step lists its additions first.
        if columns[0] not in subset:
            self._paired_with_all.update(subset)
        merits: Floats = self._merits_around(subset)[columns]
        return merits

    def completed(self, best: Subset) -> Subset:
        """Add each attribute that goes with the class at least as well as with any selected one."""
        if not self.spec.locally_predictive:
            return best
        members, others = list(best), np.setdiff1d(self._predictors, best)
        others = others[np.argsort(-self._with_class[others], kind="stable")]
        pairs: dict[int, dict[int, float]] = {}
        for place, column in enumerate(others.tolist()):
            limit = float(self._with_class[column])
            if not limit > -1:
                continue
            for member in members:
                if member not in pairs:
                    pairs[member] = self._after_search(member, others[place:])
                correlation = pairs[member][column]
                self._late_pairs[member][column] = self._late_pairs[column][member] = correlation
                if correlation > limit:
                    break
            else:
                insort(members, column)
        return tuple(members)

    @cached_property
    def _correlations(self) -> Correlations:
        rows = self.table.labelled(self.rows)
        if self.table.is_regression:
            return Pearson(self.table, rows, self.spec.missing_separate)
        return Uncertainties(self.table, rows, self.workers, self.spec.missing_separate)

    @cached_property
    def _with_class(self) -> Floats:
        row, target = np.zeros(len(self.table.attributes)), self.table.data.class_index
        pairs = self._predictors, np.full(len(self._predictors), target)
        row[self._predictors] = self._between(
            *(_later_first(*pairs) if self._precomputes else pairs)
        )
        return row

    def _merits_around(self, subset: Subset) -> Floats:
        self.workers.check()
        scales = self._correlations.scales
        between = np.array([self._row(member) for member in subset]).reshape(-1, len(scales))
        return neighbour_merits(np.array(subset, dtype=np.int64), between, self._with_class, scales)

    def _row(self, column: int) -> Floats:
        """Return an attribute's correlation with every predictor."""
        if column not in self._rows:
            row = np.zeros(len(self.table.attributes))
            is_new = np.zeros_like(self._with_class, bool)
            known = {other: theirs[column] for other, theirs in self._rows.items()}
            known |= self._late_pairs[column] | {column: 1.0}
            is_new[self._predictors] = True
            row[list(known)], is_new[list(known)] = list(known.values()), False
            others = np.flatnonzero(is_new)
            row[others] = self._between(*_later_first(others, column))
            self._rows[column] = row
        return self._rows[column]

    def _after_search(self, member: int, others: Ints) -> dict[int, float]:
        """Return the correlations that the search has left, and the rest with ``member`` first."""
        if member in self._paired_with_all:
            found = self._row(member)[others]
        else:
            firsts, seconds = np.full(len(others), member), others.copy()
            met = self._paired_with_all.union(self._rows if member in self._rows else ())
            is_met = np.array([other in met for other in others.tolist()])
            firsts[is_met], seconds[is_met] = _later_first(others[is_met], member)
            found = self._between(firsts, seconds)
        return dict(zip(others.tolist(), found.tolist(), strict=True))

    def _between(self, firsts: Ints, seconds: Ints) -> Floats:
        correlations, parts = self._correlations, self.workers.count
        if len(firsts) * len(self.rows) < _CELLS_WORTH_SHARING:
            found = correlations.between(firsts, seconds)
        else:
            pairs = zip(np.array_split(firsts, parts), np.array_split(seconds, parts), strict=True)
            found = np.concatenate(
                self.workers.map(lambda pair: correlations.between(*pair), list(pairs))
            )
        # WEKA stores them in single precision.
        return found.astype(np.float32).astype(np.float64)


def _later_first(firsts: Ints, seconds: Ints | int) -> tuple[Ints, Ints]:
    return np.maximum(firsts, seconds), np.minimum(firsts, seconds)
