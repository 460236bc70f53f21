"""Votes: predicting rows in order, and scoring each number of neighbours."""

from typing import NamedTuple

import numpy as np

from wekabridge.algorithms.ibk.distances import BATCH, Space, fill_blocks, measure, prepare, widens
from wekabridge.algorithms.ibk.neighbours import nearest
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.compile import inlined, kernel

EQUAL, INVERSE, SIMILARITY = range(3)

_HASH_FACTOR = np.uint64(0x9E3779B97F4A7C15)


class Voters(NamedTuple):
    targets: Floats
    weights: Floats
    neighbours: int
    weighting: int
    is_regression: bool


class Scratch(NamedTuple):
    batch: Floats
    distances: Floats
    found: Ints


@inlined
def _mean_distance(space: Space, distance: float) -> float:
    root = np.sqrt(distance) if space.is_euclidean else distance
    return float(np.sqrt(root * root / len(space.kinds)))


@inlined
def _open_vote(voters: Voters, votes: Floats) -> float:
    """Give each class its first small share, and return their total."""
    count = max(1, len(voters.targets))
    for label in range(len(votes)):
        votes[label] = 0.0 if voters.is_regression else 1 / count
    return 0.0 if voters.is_regression else len(votes) / count


@inlined
def _cast_vote(space: Space, voters: Voters, row: int, distances: Floats, votes: Floats) -> float:
    vote: float = voters.weights[np.uint64(row)]
    if voters.weighting != EQUAL:
        distance = _mean_distance(space, distances[row])
        vote *= 1 / (distance + 0.001) if voters.weighting == INVERSE else 1 - distance
    if voters.is_regression:
        votes[0] += voters.targets[np.uint64(row)] * vote
    else:
        votes[np.uint64(np.int64(voters.targets[np.uint64(row)]))] += vote
    return vote


@inlined
def _earlier_twin(queries: Floats, query: int, since: int, latest: Ints) -> int:
    """Return a row from ``since`` on with the same values, if one is remembered, or else -1."""
    code = np.uint64(0)
    for column in range(queries.shape[1]):
        code = (code ^ (code >> np.uint64(32)) ^ _bits(queries[query, column])) * _HASH_FACTOR
    slot = ((code ^ (code >> np.uint64(32))) * _HASH_FACTOR >> np.uint64(32)) % np.uint64(
        len(latest)
    )
    twin = int(latest[slot])
    latest[slot] = query
    if twin < since:
        return -1
    for column in range(queries.shape[1]):
        if _bits(queries[query, column]) != _bits(queries[twin, column]):
            return -1
    return twin


@inlined
def _bits(value: float) -> np.uint64:
    return np.float64(value).view(np.uint64)


@kernel
def predict_rows(
    space: Space, voters: Voters, scratch: Scratch, queries: Floats, answers: Floats
) -> None:
    """Predict in order, widening the ranges. Between widenings, equal rows share one search."""
    latest = np.empty(4 * len(queries), dtype=np.int64)
    twins, waiting = np.empty(len(queries), dtype=np.int64), np.empty(BATCH, dtype=np.int64)
    for slot in range(len(latest)):
        latest[slot] = -1
    query = widened_at = 0
    while query < len(queries):
        count = 0
        while query < len(queries) and count < BATCH:
            must_wait = False
            for column in range(len(space.kinds)):
                if widens(space, queries, query, column):
                    # The rows that are waiting must meet the ranges as they were.
                    must_wait = count > 0
                    if must_wait:
                        break
                    space.lows[column] = min(space.lows[column], queries[query, column])
                    space.highs[column] = max(space.highs[column], queries[query, column])
                    fill_blocks(space, column, column + 1)
                    widened_at = query
            if must_wait:
                break
            twins[query] = _earlier_twin(queries, query, widened_at, latest)
            if twins[query] < 0:
                prepare(space, queries, query, scratch.batch, count)
                waiting[count] = query
                count += 1
            query += 1
        measure(space, scratch.batch, count, scratch.distances)
        for place in range(count):
            distances, votes = scratch.distances[place], answers[waiting[place]]
            total = _open_vote(voters, votes)
            for index in range(
                nearest(distances, len(space.rows), voters.neighbours, -1, scratch.found)
            ):
                total += _cast_vote(space, voters, scratch.found[index], distances, votes)
            for label in range(len(votes) if total > 0 else 0):
                votes[label] /= total
    for query in range(len(queries)):
        for label in range(answers.shape[1] if twins[query] >= 0 else 0):
            answers[query, label] = answers[twins[query], label]


@kernel
def add_errors(
    space: Space,
    voters: Voters,
    scratch: Scratch,
    rows: tuple[int, int],
    votes: Floats,
    squares: bool,
    errors: Floats,
) -> None:
    """Predict some training rows from the others, and add the errors of 1, 2, ... neighbours."""
    found = scratch.found
    for first in range(rows[0], rows[1], BATCH):
        count = min(BATCH, rows[1] - first)
        for place in range(count):
            prepare(space, space.rows, first + place, scratch.batch, place)
        measure(space, scratch.batch, count, scratch.distances)
        for place in range(count):
            distances, actual = scratch.distances[place], voters.targets[first + place]
            end = nearest(distances, len(space.rows), voters.neighbours, first + place, found)
            total, cast, last = _open_vote(voters, votes), 0, np.nan
            for wanted in range(1, len(errors) + 1):
                while cast < end:
                    distance = _mean_distance(space, distances[found[cast]])
                    if wanted <= cast and wanted < voters.neighbours and distance != last:
                        break
                    total += _cast_vote(space, voters, found[cast], distances, votes)
                    cast, last = cast + 1, distance
                divisor = total if total > 0 else 1.0
                if voters.is_regression:
                    error = votes[0] / divisor - actual
                    errors[wanted - 1] += error * error if squares else abs(error)
                    continue
                best = 0
                for label in range(len(votes)):
                    best = label if votes[label] / divisor > votes[best] / divisor else best
                errors[wanted - 1] += best != actual
