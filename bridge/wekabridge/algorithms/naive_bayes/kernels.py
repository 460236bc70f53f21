"""The estimators of NaiveBayes, and the product of their likelihoods.

Sums run over ``rows`` in the order given, because that order decides their last bits.
"""

import numpy as np

from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.compile import inlined, kernel
from wekabridge.numerics.java_math import MathCode
from wekabridge.numerics.lanes import EIGHT, splat, view
from wekabridge.numerics.normal import interval_mass
from wekabridge.numerics.sort import Ranks

LEAST_LIKELIHOOD = 1e-75
_RESCALE = 1e75
_KERNEL_TOLERANCE = 0.01
_DEFAULT_PRECISION = 0.01
MISSING_SLOT = -1


@kernel
def fit_counts(
    values: Floats, classes: Ints, weights: Floats, rows: Ints, counts: Floats, totals: Floats
) -> None:
    """Add up weights by class and value, starting from one of each."""
    counts.fill(1.0)
    totals.fill(counts.shape[1])
    for position in range(len(rows)):
        row = np.uint64(rows[position])
        if not np.isnan(values[row]):
            label = np.uint64(classes[row])
            counts[label, np.uint64(int(values[row]))] += weights[row]
            totals[label] += weights[row]


@kernel
def group_by_class(classes: Ints, weights: Floats, rows: Ints, grouped: Ints, ends: Ints) -> None:
    """Put the rows that have weight in order of class, and note where each class ends."""
    ends.fill(0)
    for row in rows:
        ends[np.uint64(classes[np.uint64(row)])] += weights[np.uint64(row)] != 0
    start = 0
    for label in range(len(ends)):
        ends[label], start = start, start + ends[label]
    for row in rows:
        if weights[np.uint64(row)] != 0:
            label_of_row = np.uint64(classes[np.uint64(row)])
            grouped[np.uint64(ends[label_of_row])] = row
            ends[label_of_row] += 1


@kernel
def mean_gap(values: Floats, ranks: Ranks, rows: Ints) -> float:
    """Return the mean gap between the rows' distinct values, to which WEKA rounds every value."""
    highest, has_missing = 0, False
    for rank in ranks:
        highest = max(highest, rank)
    by_rank = np.full(highest + 1, np.nan)
    for position in range(len(rows)):
        row = np.uint64(rows[position])
        if np.isnan(values[row]):
            has_missing = True
        else:
            by_rank[np.uint32(ranks[row])] = values[row]
    total, gaps, previous = 0.0, 0, np.nan
    for value in by_rank:
        # WEKA stops at the first missing value, which its sort puts before infinity.
        if np.isnan(value) or (has_missing and value == np.inf):
            continue
        if not np.isnan(previous):
            total, gaps = total + (value - previous), gaps + 1
        previous = value
    return total / gaps if gaps else _DEFAULT_PRECISION


@kernel
def place_on_grid(values: Floats, precision: float, points: Floats, slots: Ints) -> int:
    """Fill the two results of ``distributions.grid_points``, and return the number of points."""
    lowest, highest = np.inf, -np.inf
    for row in range(len(values)):
        points[row] = np.rint(values[row] / precision)
    for steps in points:
        lowest = steps if steps < lowest else lowest
        highest = steps if steps > highest else highest
    is_exact = abs(lowest) < 2**52 and 0 < precision < np.inf
    shares_points = is_exact and 0 <= highest - lowest < len(values) / 2
    for row in range(len(values)):
        slot = points[row] - lowest if shares_points else row
        slots[row] = int(MISSING_SLOT if np.isnan(values[row]) else slot)
    count = int(highest - lowest) + 1 if shares_points else len(values)
    for point in range(count):
        points[point] = (lowest + point if shares_points else points[point]) * precision
    return count


@kernel
def round_values(values: Floats, precision: float, out: Floats) -> Floats:
    for row in range(len(values)):
        out[row] = np.rint(values[row] / precision) * precision
    return out


@inlined
def _moments(
    values: Floats, rounded: Floats, weights: Floats, rows: Ints, track: bool
) -> tuple[float, float, float]:
    """Return the mean, the deviation and the weight. ``track`` keeps the last one above 1e-10."""
    weight = total = squares = deviation = 0.0
    for position in range(len(rows)):
        row = np.uint64(rows[position])
        value = rounded[row]
        if not (np.isnan(value) and np.isnan(values[row])):
            weight += weights[row]
            total += value * weights[row]
            squares += value * value * weights[row]
        if (track or position == len(rows) - 1) and weight > 0:
            latest = np.sqrt(abs(squares - total / weight * total) / weight)
            deviation = latest if latest > 1e-10 else deviation
    return (total / weight if weight > 0 else 0.0), deviation, weight


@kernel
def fit_normals(
    values: Floats,
    rounded: Floats,
    weights: Floats,
    grouped: Ints,
    ends: Ints,
    precision: float,
    out: Floats,
) -> None:
    """Write the mean, deviation and weight of each class of :func:`group_by_class`."""
    start, means, deviations, sums = 0, out[0], out[1], out[2]
    for label, end in enumerate(ends):
        means[label], deviation, sums[label] = _moments(
            values, rounded, weights, grouped[start:end], False
        )
        if deviation == 0:
            # WEKA updates after every row, and keeps its previous deviation over one this small.
            _, deviation, _ = _moments(values, rounded, weights, grouped[start:end], True)
        deviations[label] = max(precision / 6, deviation)
        start = end


@kernel
def normal_likelihoods(
    math: MathCode, points: Floats, precision: float, means: Floats, deviations: Floats, out: Floats
) -> None:
    """Fill ``out``, which is points by classes."""
    block = np.zeros((2, len(EIGHT)))
    vectors = view(block, EIGHT)
    for start in range(0, len(points), len(EIGHT)):
        used = min(len(EIGHT), len(points) - start)
        for lane in range(used):
            block[0, lane] = points[start + lane]
        for label in range(len(means)):
            mass = interval_mass(math, vectors[0] - means[label], precision, deviations[label])
            vectors[1] = mass / precision
            for lane in range(used):
                out[start + lane, label] = block[1, lane]


@kernel
def kernel_likelihoods(
    math: MathCode,
    points: Floats,
    centres: Floats,
    weights: Floats,
    total: float,
    precision: float,
    deviation: float,
) -> Floats:
    """Sum one class's kernels outward from each point, until the rest hardly matter."""
    likelihoods = np.empty(len(points))
    block = np.zeros(len(EIGHT))
    vectors = view(block, EIGHT)
    if len(centres) == 0:
        # An empty estimator is one kernel at zero, and WEKA does not divide it by the precision.
        for index, point in enumerate(points):
            vectors[0] = interval_mass(math, splat(point, EIGHT), precision, deviation)
            likelihoods[index] = block[0]
        return likelihoods
    nearest = 0
    for index, point in enumerate(points):
        while nearest < len(centres) and centres[nearest] < point:
            nearest += 1
        mass = visited = 0.0
        for first, end, step in ((nearest, len(centres), 1), (nearest - 1, -1, -1)):
            for count in range(abs(end - first)):
                centre, lane = first + count * step, count % len(EIGHT)
                if lane == 0:
                    for ahead in range(min(len(EIGHT), abs(end - centre))):
                        block[ahead] = centres[centre + ahead * step] - point
                    vectors[0] = interval_mass(math, vectors[0], precision, deviation)
                mass += block[lane] * weights[centre]
                visited += weights[centre]
                if block[lane] * (total - visited) < mass * _KERNEL_TOLERANCE:
                    break
        likelihoods[index] = mass / (total * precision)
    return likelihoods


@kernel
def multiply_in(products: Floats, likelihoods: Floats, slots: Ints) -> None:
    """Multiply each row by its slot's likelihoods. A negative slot is a missing value."""
    for row in range(len(slots)):
        if slots[row] < 0:
            continue
        slot, largest = np.uint64(slots[row]), 0.0
        for label in range(products.shape[1]):
            likelihood = likelihoods[slot, label]
            product = products[row, label] * (
                LEAST_LIKELIHOOD if likelihood < LEAST_LIKELIHOOD else likelihood
            )
            products[row, label] = product
            largest = product if product > largest else largest
        if 0 < largest < LEAST_LIKELIHOOD:
            for label in range(products.shape[1]):
                products[row, label] *= _RESCALE
