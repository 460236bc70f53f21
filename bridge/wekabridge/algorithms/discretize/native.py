"""The unsupervised Discretize: bins of equal width or of equal frequency."""

import numpy as np

from wekabridge.algorithms.discretize.kernels import equal_frequency_cuts, leave_one_out_entropy
from wekabridge.algorithms.discretize.parameters import DiscretizeParameters
from wekabridge.algorithms.discretize.spec import DiscretizeSpec
from wekabridge.errors import TrainingError, UnsupportedError
from wekabridge.numerics import Floats
from wekabridge.numerics.arithmetic import sum_in_order
from wekabridge.numerics.sort import sort_order
from wekabridge.results.filter_parameters import NUMBERS, Batch
from wekabridge.training.filters import Filter, in_range, java_int
from wekabridge.training.statistics import extremes

MOST_BINS = 100_000

_LARGEST = np.finfo(np.float64).max


class Discretize(Filter[DiscretizeSpec]):
    def check(self, batch: Batch) -> None:
        if self.spec.bins > MOST_BINS:
            raise UnsupportedError(f"The native Discretize makes up to {MOST_BINS:,} bins.")
        if self.spec.make_binary and batch.class_index is None:
            raise TrainingError("WEKA's Discretize -D (make_binary) needs a class.")

    def fit(self, batch: Batch) -> DiscretizeParameters:
        spec = self.spec
        numeric = batch.columns_of(NUMBERS, class_too=spec.include_class)
        columns = in_range(numeric, spec.columns, spec.invert, batch)
        if spec.equal_frequency:
            cuts = tuple(self._by_frequency(batch, column) for column in columns)
        else:
            lows, highs = extremes(batch.values)
            cuts = tuple(self._by_width(batch, each, lows[each], highs[each]) for each in columns)
        return DiscretizeParameters(
            columns, cuts, spec.make_binary, spec.bin_numbers, max(spec.precision, 0)
        )

    def _by_width(self, batch: Batch, column: int, low: np.float64, high: np.float64) -> Floats:
        bins = self.spec.bins
        width = (high - low) / bins
        if not width > 0:
            return np.empty(0)
        if self.spec.find_bins:
            # WEKA keeps the width of the most bins, even where it finds fewer to be better.
            bins = self._best_bin_count(batch.values[:, column], batch.weights, low, high)
        return low + width * np.arange(1.0, bins)

    def _best_bin_count(
        self, cells: Floats, weights: Floats, low: np.float64, high: np.float64
    ) -> int:
        best, least = 1, float(_LARGEST)
        for count in range(1, self.spec.bins + 1):
            width = (high - low) / count
            bins = np.searchsorted(low + np.arange(1.0, count + 1) * width, cells)
            filled = np.bincount(bins, weights, count)[:count].astype(np.float64)
            if (filled >= 2).all():
                entropy = leave_one_out_entropy(self.math, filled, width)
                best, least = (count, entropy) if entropy < least else (best, least)
        return best

    def _by_frequency(self, batch: Batch, column: int) -> Floats:
        cells, weights, spec = batch.values[:, column], batch.weights, self.spec
        # The order of ties shows only in unequal weights, and where a gap ties with a value.
        if (weights == weights[:1]).all() and not (cells >= _LARGEST).any():
            cells = np.sort(cells)
        else:
            order = sort_order(cells)
            cells, weights = cells[order], weights[order]
        total = sum_in_order(weights[: np.append(np.isnan(cells), True).argmax()])
        target, wanted = total / spec.bins, spec.bins - 1
        if spec.bin_weight > 0:
            target, wanted = np.float64(spec.bin_weight), java_int(total / spec.bin_weight)
        cuts = np.empty(len(cells))
        made = equal_frequency_cuts(cells, weights, total, target, wanted, cuts)
        if made > wanted or spec.bins < 1:
            raise TrainingError(
                f"WEKA cannot cut {batch.attributes[column].name!r} into {wanted + 1} bins of "
                "equal frequency. Rows of no weight are the usual cause."
            )
        return cuts[:made].copy()
