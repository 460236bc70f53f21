"""Rows in any form that ARFF allows, token by token."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekabridge_arff.arff.cells import Decoders
from wekabridge_arff.arff.header import parse_weight
from wekabridge_arff.arff.tokens import tokenize
from wekabridge_arff.errors import CellError, DataError, LineError, shown
from wekabridge_arff.matrix import Doubles, Indices, Matrix, from_rows, group_places


class Block(NamedTuple):
    """Whole lines of the data section."""

    text: str
    first_line: int


class Rows(NamedTuple):
    values: Matrix
    weights: Doubles


class _Row(NamedTuple):
    line: int
    cells: list[str]
    indices: list[str] | None
    weight: float


def tokenized_lines(block: Block) -> Iterator[tuple[int, list[str]]]:
    """Yield the number and tokens of each line that holds a row."""
    for number, line in enumerate(block.text.split("\n"), block.first_line):
        if tokens := tokenize(line, number):
            yield number, tokens


class RowParser:
    def __init__(self, decoders: Decoders) -> None:
        self._decoders = decoders
        self._attributes = decoders.attributes
        self._width = len(decoders.attributes)

    def parse(self, block: Block) -> Rows:
        rows = [self._row(line, tokens) for line, tokens in tokenized_lines(block)]
        is_sparse = any(row.indices is not None for row in rows)
        values = self._sparse(rows) if is_sparse else self._dense(rows)
        return Rows(values, np.array([row.weight for row in rows]))

    def _row(self, line: int, tokens: list[str]) -> _Row:
        if tokens[0] == "{":
            return _sparse_row(line, tokens)
        end = tokens.index("{") if "{" in tokens else len(tokens)
        cells = tokens[:end]
        if "}" in cells:
            raise LineError("a } has no {. Quote a value that holds braces.", line)
        if end > self._width:
            raise LineError(
                f"the row has {end} values for {self._width} attributes; the first extra one is "
                f"{shown(cells[self._width])}. Quote a value that holds spaces or commas.",
                line,
            )
        if end < self._width:
            raise LineError(
                f"the row ends after {end} of {self._width} values. Write a missing value as ?.",
                line,
                self._attributes[end].name,
            )
        return _Row(line, cells, None, _weight(line, tokens[end:]))

    def _dense(self, rows: list[_Row]) -> Doubles:
        cells = _cells(rows).reshape(len(rows), self._width)
        values = np.empty(cells.shape)
        faults = []
        for decoder, group in zip(self._decoders.by_group, self._groups, strict=True):
            try:
                decoded = decoder.decode(cells.take(group, 1).ravel().tolist())
            except CellError as error:
                row, member = divmod(error.position, len(group))
                faults.append(self._fault(error, rows[row].line, group[member]))
            else:
                values[:, group] = decoded.reshape(len(rows), len(group))
        if faults:
            raise min(faults, key=lambda fault: fault.position)
        return values

    def _sparse(self, rows: list[_Row]) -> Matrix:
        sizes = [len(row.cells) for row in rows]
        lines = np.repeat([row.line for row in rows], sizes)
        columns = self._columns(rows, lines)
        cells = _cells(rows)
        stored = np.empty(len(cells))
        for group, members in group_places(self._decoders.group_of[columns]):
            try:
                stored[members] = self._decoders.by_group[group].decode(cells[members].tolist())
            except CellError as error:
                at = members[error.position]
                raise self._fault(error, lines[at], columns[at]) from None
        return from_rows(stored, columns, sizes, self._width)

    @cached_property
    def _groups(self) -> list[Indices]:
        """The columns of each group."""
        return [columns for _, columns in group_places(self._decoders.group_of)]

    def _fault(self, error: CellError, line: int, column: int) -> LineError:
        return LineError(error.cause, line, self._attributes[column].name)

    def _columns(self, rows: list[_Row], lines: Indices) -> Indices:
        is_mixed = any(row.indices is None for row in rows)
        every = list(map(str, range(self._width))) if is_mixed else []
        tokens = list(chain.from_iterable(every if r.indices is None else r.indices for r in rows))
        joined = " ".join(tokens)
        if joined.isascii() and joined.replace(" ", "").isdigit():
            columns = np.fromstring(joined, np.intp, sep=" ")
        else:
            columns = np.array([_index(token) for token in tokens], np.intp)
        for at in np.flatnonzero((columns < 0) | (columns >= self._width))[:1]:
            cause = f"{shown(tokens[at])} is not an attribute index from 0 to {self._width - 1}."
            raise LineError(cause, lines[at])
        for at in np.flatnonzero((np.diff(columns) <= 0) & (np.diff(lines) == 0))[:1]:
            cause = f"the indices must ascend, and {columns[at + 1]} follows {columns[at]}."
            raise LineError(cause, lines[at])
        return columns


def _cells(rows: list[_Row]) -> NDArray[np.object_]:
    return np.fromiter(chain.from_iterable(row.cells for row in rows), object)


def _index(token: str) -> int:
    digits = token.strip("'\"").removeprefix("+")
    return int(digits) if digits.isascii() and digits.isdigit() and len(digits) < 10 else -1


def _sparse_row(line: int, tokens: list[str]) -> _Row:
    end = tokens.index("}") if "}" in tokens else None
    if end is None or "{" in tokens[1:end]:
        raise LineError("the sparse row is not closed with }.", line)
    if end % 2 == 0:
        raise LineError(
            "a sparse row holds pairs of an index and a value, and one is incomplete. "
            "Quote a value that holds spaces or commas.",
            line,
        )
    return _Row(line, tokens[2:end:2], tokens[1:end:2], _weight(line, tokens[end + 1 :]))


def _weight(line: int, tokens: list[str]) -> float:
    try:
        return parse_weight(tokens) if tokens else 1.0
    except DataError as error:
        raise LineError(str(error), line) from None
