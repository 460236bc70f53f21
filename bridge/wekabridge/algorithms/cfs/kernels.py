"""The merits of all of a subset's neighbours, in one pass.

A merit's sums run over its attributes in ascending order, and a neighbour's differ from the
subset's own only by the terms of one attribute. So each neighbour has a running total, at the
column that it adds or removes. A term of the subset goes to all totals at once, except those that
remove its attributes. The terms of an added column go in between, where that column would come.
One more total, at the end, is the subset's own.
"""

import numpy as np

from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.compile import inlined, kernel


@inlined
def _add_to_all(totals: Floats, term: float, spared: int) -> None:
    kept = totals[spared]
    for column in range(len(totals)):
        totals[column] += term
    totals[spared] = kept


@inlined
def _gap(members: Ints, place: int, column_count: int) -> tuple[np.uint64, np.uint64]:
    """Return the range of the columns that would come just before a member, or after the last."""
    start = members[place - 1] + 1 if place else 0
    return np.uint64(start), np.uint64(members[place] if place < len(members) else column_count)


@kernel
def neighbour_merits(members: Ints, between: Floats, with_class: Floats, scales: Floats) -> Floats:
    """``between`` has each member's correlation with every column."""
    count = len(scales)
    relevance, redundancy = np.zeros(count + 1), np.zeros(count + 1)
    for place in range(len(members) + 1):
        start, stop = _gap(members, place, count)
        for added in range(start, stop):
            relevance[added] += scales[added] * with_class[added]
            redundancy[added] += scales[added] * scales[added]
        for earlier in range(place):
            scale = scales[members[earlier]]
            for added in range(start, stop):
                redundancy[added] += 2 * scales[added] * scale * between[earlier, added]
        if place == len(members):
            break
        member, scale = members[place], scales[members[place]]
        _add_to_all(relevance, scale * with_class[member], member)
        without_member = redundancy[member]
        _add_to_all(redundancy, scale * scale, member)
        for earlier in range(place + 1):
            start, stop = _gap(members, earlier, count)
            for added in range(start, stop):
                redundancy[added] += 2 * scale * scales[added] * between[place, added]
            if earlier < place:
                other = members[earlier]
                _add_to_all(redundancy, 2 * scale * scales[other] * between[place, other], other)
        redundancy[member] = without_member
    for column in range(count + 1):
        spread = np.sqrt(abs(redundancy[column]))
        relevance[column] = 0.0 if spread == 0 else abs(relevance[column] / spread)
    return relevance
