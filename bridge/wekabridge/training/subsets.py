"""Moving between subsets of attributes, one attribute at a time, and the record of that."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from wekabridge.errors import SpecError
from wekabridge.numerics import Flags, Floats, Ints
from wekabridge.results import Progress, Step, Watcher
from wekabridge.training.table import Subset

if TYPE_CHECKING:
    from wekabridge.training.searches import SubsetEvaluator


def toggled(subset: Subset, column: int) -> Subset:
    """Return the neighbour that has the column if the subset lacks it, and the reverse."""
    return tuple(sorted({*subset} ^ {column}))


class Visit(NamedTuple):
    """Neighbours of ``subset`` that were new, by the column that differs, and their merits."""

    subset: Subset
    columns: Ints
    merits: Floats


@dataclass(frozen=True, eq=False, repr=False)
class Trace(Sequence[Step]):
    """The subsets that a search tried. Naming them takes longer than CFS does, so it waits."""

    start: Subset
    merit: float
    visits: Sequence[Visit]
    names: Sequence[str] = ()

    def __len__(self) -> int:
        return 1 + sum(len(visit.columns) for visit in self.visits)

    def __iter__(self) -> Iterator[Step]:
        return iter(self._steps)

    def __getitem__(self, index: Any) -> Any:
        return self._steps[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._steps == tuple(other)

    def __hash__(self) -> int:
        return hash(self._steps)

    def __repr__(self) -> str:
        return repr(self._steps)

    @cached_property
    def _steps(self) -> tuple[Step, ...]:
        steps = [self._step(self.start, self.merit)]
        for subset, columns, merits in self.visits:
            for column, merit in zip(columns.tolist(), merits.tolist(), strict=True):
                steps.append(self._step(toggled(subset, column), merit))
        return tuple(steps)

    def _step(self, subset: Subset, merit: float) -> Step:
        return Step(tuple([self.names[column] for column in subset]), merit)


class _Neighbours(NamedTuple):
    """What is known of one subset's neighbours, by the column that differs."""

    is_known: Flags
    merits: Floats


class Subsets:
    """The subsets that a search reaches from its start, each evaluated once."""

    def __init__(
        self,
        predictors: Subset,
        listed: Sequence[int],
        evaluator: "SubsetEvaluator[Any]",
        watcher: Watcher,
    ) -> None:
        self._evaluator, self._watcher = evaluator, watcher
        self._is_predictor = np.zeros(len(predictors) + 1, dtype=bool)
        self._is_predictor[list(predictors)] = True
        self.start: Subset = tuple(sorted(set(listed).intersection(predictors)))
        self.start_merit = float(evaluator.merits([self.start])[0])
        self._start_bits = _as_bits(self._members(self.start))
        self._visits: list[Visit] = []
        self._left: dict[int, _Neighbours] = {}
        self._count = 1
        watcher(Progress("subsets", 1))

    @property
    def trace(self) -> Trace:
        return Trace(self.start, self.start_merit, self._visits)

    def neighbours(self, subset: Subset, *, adds: bool, removes: bool) -> list[tuple[int, float]]:
        """Return each column that can be added, then each that can go, with the merit after."""
        members = self._members(subset)
        columns = np.concatenate(
            [
                np.flatnonzero(self._is_predictor & ~members & adds),
                np.flatnonzero(members & removes),
            ]
        )
        is_known, merits = self._known(_as_bits(members))
        new = columns[~is_known[columns]]
        if len(new):
            merits[new], is_known[new] = self._evaluator.neighbour_merits(subset, new), True
            self._visits.append(Visit(subset, new, merits[new]))
            self._count += len(new)
            self._watcher(Progress("subsets", self._count))
        return list(zip(columns.tolist(), merits[columns].tolist(), strict=True))

    def _members(self, subset: Subset) -> Flags:
        members = np.zeros_like(self._is_predictor)
        members[list(subset)] = True
        return members

    def _known(self, bits: int) -> _Neighbours:
        """Two subsets have neighbours in common only if they differ in just two columns."""
        if bits in self._left:
            return self._left[bits]
        known = _Neighbours(np.zeros_like(self._is_predictor), np.empty(len(self._is_predictor)))
        if (difference := bits ^ self._start_bits).bit_count() == 1:
            column = difference.bit_length() - 1
            known.is_known[column], known.merits[column] = True, self.start_merit
        for other, theirs in self._left.items():
            if (difference := bits ^ other).bit_count() == 2:
                ends = difference.bit_length() - 1, (difference & -difference).bit_length() - 1
                for here, there in (ends, ends[::-1]):
                    if theirs.is_known[there]:
                        known.is_known[here], known.merits[here] = True, theirs.merits[there]
        self._left[bits] = known
        return known


def _as_bits(members: Flags) -> int:
    return int.from_bytes(np.packbits(members, bitorder="little").tobytes(), "little")


def listed_start(ranges: str, backward: bool, predictors: Subset) -> list[int]:
    """Return the columns to start from as listed, with any repeats and the class."""
    if not ranges:
        return list(predictors) if backward else []
    count, listed = len(predictors) + 1, list[int]()
    for part in ranges.lower().split(","):
        words = [word.strip() for word in part.split("-")]
        bounds = [{"first": 1, "last": count}.get(word) or int(word) for word in words]
        if max(bounds) > count:
            raise SpecError(f"-P {ranges} goes past the last attribute, which is number {count}.")
        listed += range(min(bounds) - 1, max(bounds))
    return listed
