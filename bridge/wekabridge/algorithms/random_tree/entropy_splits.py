"""An attribute's information gain, for a nominal class.

WEKA computes two entropies at every boundary between values. Here a cheap score comes first, and
WEKA's arithmetic is done only where that score is within its own error of the best.

A node is *whole* if its rows have every value, and whole weights. Its sums are then exact, so its
rows can be sorted in any way, and merged.
"""

import numpy as np

from wekabridge.algorithms.entropy import LN2, NEGLIGIBLE, Logs, conditional_entropy, x_log_x
from wekabridge.algorithms.random_tree.ordering import sort_freely
from wekabridge.algorithms.random_tree.workspace import (
    COMMON_RANK,
    LABEL_COUNT,
    NO_RANK,
    RANK_COUNT,
    WEIGHT_BITS,
    Data,
    Indices,
    Work,
)
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.compile import inlined, subroutine
from wekabridge.numerics.sort import ROW_BITS

LARGEST = float(np.finfo(np.float64).max)
_WEIGHT_MASK = 2**WEIGHT_BITS - 1
_ROOT_OF_HALF_BITS = int(np.float64(0.5**0.5).view(np.int64))


@subroutine
def entropy(table: Floats, branches: int, classes: int, logs: Logs) -> float:
    """Return the entropy of the classes, over all branches."""
    terms = total = 0.0
    for label in range(classes):
        weight = 0.0
        for branch in range(branches):
            weight += table[branch, label]
        terms -= x_log_x(logs, weight)
        total += weight
    if abs(total) < NEGLIGIBLE:
        return 0.0
    return (terms + x_log_x(logs, total)) / (total * LN2)


@subroutine
def _entropy_after(table: Floats, branches: int, classes: int, logs: Logs) -> float:
    return conditional_entropy(logs, table[:branches, :classes])


@inlined
def _score_error(weight: float, count: int) -> float:
    """Bound a score's error, from rough logarithms and from rounding in a running sum."""
    return weight * (1e-8 + 3e-14 * count) if 10 * NEGLIGIBLE < weight < 1e30 else np.inf


@inlined
def whole_gain(
    data: Data, work: Work, column: int, count: int, classes: int, before: float, to_beat: float
) -> tuple[float, int]:
    """Fill a whole node's table. Return the gain, and the key that a numeric split comes after.

    ``before`` is the node's entropy. A gain that cannot reach ``to_beat`` may be returned as 0.
    """
    ranks, rank_count = data.ranks[column], data.facts[column, RANK_COUNT]
    rows, packed, keys, buckets = work.rows, work.packed, work.keys, work.buckets
    is_nominal, merged = data.facts[column, LABEL_COUNT] > 0, np.uint64(0)
    if is_nominal or rank_count * classes <= count:
        for cell in range(rank_count * classes):
            buckets[cell] = 0
        for index in range(count):
            own = np.uint64(ranks[rows[index]] * classes + (packed[index] >> WEIGHT_BITS))
            buckets[own] += packed[index] & _WEIGHT_MASK
        for rank in range(rank_count):
            for label in range(classes):
                weight = buckets[np.uint64(rank * classes + label)]
                if is_nominal:
                    work.table[rank, label] = weight
                else:
                    keys[merged] = rank << ROW_BITS | label << WEIGHT_BITS | weight
                    merged += np.uint64(weight > 0)
        if is_nominal:
            return before - _entropy_after(work.table, rank_count, classes, data.logs), -1
    else:
        common = data.facts[column, COMMON_RANK]
        for index in range(count):
            rank = int(np.int64(ranks[rows[index]]))
            keys[merged] = rank << ROW_BITS | packed[index]
            merged += np.uint64(rank != common)
        if common != NO_RANK:
            # What the other rows leave of each class has the common value.
            for label in range(classes):
                buckets[label] = work.class_weights[label]
            for index in range(np.int64(merged)):
                buckets[np.uint32(keys[index]) >> WEIGHT_BITS] -= keys[index] & _WEIGHT_MASK
            for label in range(classes):
                keys[merged] = common << ROW_BITS | label << WEIGHT_BITS | buckets[label]
                merged += np.uint64(buckets[label] > 0)
        sort_freely(keys[: np.int64(merged)], rank_count, work.spare_keys, buckets, work.scores)
    keys, totals = keys[: np.int64(merged)], work.class_weights[:classes]
    best, total = _score_whole(keys, totals, data.logs.table, buckets, work.scores)
    error = _score_error(total, count)
    if best + error < to_beat * total * LN2:
        return 0.0, -1
    for label in range(classes):
        work.sides[0, label], work.sides[1, label] = 0.0, totals[label]
    return _best_boundary(data, work, keys, classes, before, best - error, True)


@inlined
def _score_whole(
    keys: Ints, totals: Indices, tabulated: Floats, left: Indices, scores: Floats
) -> tuple[float, float]:
    """Score each boundary as gain x weight x ln 2. Return the best score, and the weight."""
    total = moved = np.uint64(0)
    for each in range(len(totals)):
        left[each] = 0
        total += totals[each]
    running, best = tabulated[total], -np.inf
    for index in range(len(keys) - 1):
        key = keys[index]
        label, weight = np.uint32(key) >> WEIGHT_BITS, np.uint64(key & _WEIGHT_MASK)
        on_left = np.uint64(left[label])
        on_right = totals[label] - on_left
        left[label], moved = on_left + weight, moved + weight
        gained = tabulated[on_left + weight] - tabulated[on_left]
        running += gained + (tabulated[on_right - weight] - tabulated[on_right])
        score = (
            running - (tabulated[moved] + tabulated[total - moved]) + _barred(key, keys[index + 1])
        )
        scores[index] = score
        best = score if score > best else best
    return best, float(total)


_PENALTIES = np.array([-np.inf, 0.0])


@inlined
def _barred(key: int, following: int) -> float:
    """Return minus infinity between equal values. A table keeps this from becoming a branch."""
    return float(_PENALTIES[np.uint64((key ^ following) >> ROW_BITS != 0)])


@inlined
def _best_boundary(
    data: Data, work: Work, keys: Ints, classes: int, before: float, cutoff: float, is_whole: bool
) -> tuple[float, int]:
    """Move rows between the ``sides``, and keep the first best table among the high scores."""
    sides, scores, cutoff = work.sides, work.scores, cutoff if cutoff > -LARGEST else -LARGEST
    best, place, end = -LARGEST, -1, len(keys) - 1
    while end > 0 and scores[np.uint64(end - 1)] < cutoff:
        end -= 1
    for index in range(end):
        low = np.uint32(keys[index])
        label = np.uint32(low >> WEIGHT_BITS) if is_whole else work.labels[low]
        weight = float(low & _WEIGHT_MASK) if is_whole else work.weights[low]
        sides[0, label] += weight
        sides[1, label] -= weight
        if not scores[index] < cutoff and (keys[index] ^ keys[index + 1]) >> ROW_BITS:
            gain = before - _entropy_after(sides, int(np.int64(2)), classes, data.logs)
            if gain > best:
                best, place = gain, index
                for each in range(classes):
                    work.table[0, each], work.table[1, each] = sides[0, each], sides[1, each]
    return best, place


@inlined
def ordered_gain(
    data: Data,
    work: Work,
    column: int,
    keys: Ints,
    known: int,
    classes: int,
    no_weight: float,
    to_beat: float,
) -> tuple[float, int]:
    """Like :func:`whole_gain` for any node, with sums in the order of the ``keys``.

    Their low halves are places in the node, and the one at ``known`` is the first without a
    value. Branches that weigh less than ``no_weight`` together share such rows equally.
    """
    table, labels, weights = work.table, work.labels, work.weights
    label_count, place = data.facts[column, LABEL_COUNT], -1
    branches = label_count if label_count else 2
    for branch in range(branches):
        for label in range(classes):
            table[branch, label] = 0.0
    for index in range(len(keys) if label_count else known):
        branch, row = keys[index] >> ROW_BITS if label_count else 1, np.uint32(keys[index])
        if branch < branches:
            table[np.uint64(branch), labels[row]] += weights[row]
    if not label_count and known and (keys[0] ^ keys[known - 1]) >> ROW_BITS:
        best, weight = _score_roughly(work, keys[:known], classes)
        error = _score_error(weight, len(keys))
        for index in range(known, len(keys)):
            weight += weights[np.uint32(keys[index])]
        # Rows that are shared in proportion add no information, so the score bounds the gain.
        if best + error + _score_error(weight, len(keys)) < to_beat * weight * LN2:
            return 0.0, -1
        for label in range(classes):
            work.sides[0, label], work.sides[1, label] = 0.0, table[1, label]
        before = entropy(table, branches, classes, data.logs)
        place = _best_boundary(data, work, keys[:known], classes, before, best - error, False)[1]
    set_fractions(table, branches, classes, no_weight, work.fractions)
    for index in range(known, len(keys)):
        if keys[index] >> ROW_BITS >= label_count:
            row = np.uint32(keys[index])
            for branch in range(branches):
                table[branch, labels[row]] += work.fractions[branch] * weights[row]
    before = entropy(table, branches, classes, data.logs)
    return before - _entropy_after(table, branches, classes, data.logs), place


@inlined
def _score_roughly(work: Work, keys: Ints, classes: int) -> tuple[float, float]:
    """Like :func:`_score_whole` for any weights, by rough logarithms."""
    terms, sides, totals, count = work.terms, work.sides, work.table[1], len(keys) - 1
    total = moved = 0.0
    for label in range(classes):
        sides[0, label], sides[1, label] = 0.0, _rough_x_log_x(totals[label])
        total += totals[label]
    for index in range(count):
        row = np.uint32(keys[index])
        label, weight = work.labels[row], work.weights[row]
        on_left, moved = sides[0, label] + weight, moved + weight
        sides[0, label] = on_left
        terms[0, index], terms[1, index] = on_left, totals[label] - on_left
        terms[2, index], terms[3, index] = moved, total - moved
    # On their own, these loops are compiled to vector instructions.
    for kind in range(4):
        line = terms[kind]
        for index in range(count):
            line[index] = _rough_x_log_x(line[index])
    running, best = _rough_x_log_x(total), -np.inf
    for index in range(count):
        label, term = work.labels[np.uint32(keys[index])], terms[0, index] + terms[1, index]
        running += term - sides[1, label]
        sides[1, label] = term
        score = running - (terms[2, index] + terms[3, index])
        work.scores[index] = score = score + _barred(keys[index], keys[index + 1])
        best = score if score > best else best
    return best, total


@inlined
def _rough_x_log_x(x: float) -> float:
    """Return x ln x, with an error below 1e-9 x."""
    x = x if x > 1e-300 else 1e-300
    bits = np.float64(x).view(np.int64)
    twos = (bits - _ROOT_OF_HALF_BITS) >> 52
    fraction = np.int64(bits - (twos << 52)).view(np.float64)
    ratio = (fraction - 1.0) / (fraction + 1.0)
    square = ratio * ratio
    series = 2.0 + square * (2 / 3 + square * (2 / 5 + square * (2 / 7 + square * (2 / 9))))
    return float(x * (np.int32(twos) * LN2 + ratio * series))


@inlined
def set_fractions(
    table: Floats, branches: int, width: int, no_weight: float, fractions: Floats
) -> None:
    """Find each branch's share of the weight, which is in the table's first ``width`` columns."""
    total = 0.0
    for branch in range(branches):
        weight = 0.0
        for label in range(width):
            weight += table[branch, label]
        fractions[branch] = weight
        total += weight
    for branch in range(branches):
        fractions[branch] = fractions[branch] / total if total >= no_weight else 1.0 / branches
