"""Reading an ARFF file."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, groupby, islice
from typing import Any, TextIO

import numpy as np

from wekabridge_arff.arff.cells import Decoders
from wekabridge_arff.arff.header import Header, read_header
from wekabridge_arff.arff.rows import Block, RowParser, Rows, tokenized_lines
from wekabridge_arff.dataset import Attribute, Dataset
from wekabridge_arff.errors import CellError
from wekabridge_arff.files import FilePath, open_text
from wekabridge_arff.matrix import Matrix, is_sparse, to_csr

# Sizes in characters. Below the first, importing pyarrow costs more than it saves.
BULK_FROM = 1 << 19
BLOCK_SIZE = 1 << 20
# In each block, every decoder and every distinct label takes a step in Python. So that this
# stays a small part of the work, a block has at least so many characters for each.
_PER_DECODER, _PER_LABEL = 1 << 12, 1 << 7
_LARGEST_BLOCK = 1 << 24


def read_arff(path: FilePath, encoding: str | None = None) -> Dataset:
    with open_text(path, encoding) as file:
        header = read_header(file)
        decoders = Decoders(header.attributes, _read_bag)
        try:
            return _assemble(_parse(file, header, decoders), decoders, header.relation)
        except CellError as error:
            raise error.on_line(line_of_row(path, encoding, error.position)) from None


def line_of_row(path: FilePath, encoding: str | None, row: int) -> int:
    """Find a row's line by reading the file again, which only an error message needs."""
    with open_text(path, encoding) as file:
        lines = chain.from_iterable(
            map(tokenized_lines, _blocks(file, read_header(file), BLOCK_SIZE))
        )
        return next(islice(lines, row, None))[0]


def _read_bag(text: str, attributes: tuple[Attribute, ...]) -> Dataset:
    decoders = Decoders(attributes, _read_bag)
    rows = RowParser(decoders).parse(Block(text.replace("\r", "\n"), 1))
    return _assemble([rows], decoders, "bag")


def _blocks(file: TextIO, header: Header, size: int) -> Iterator[Block]:
    text, line = f"{header.after_data}\n{file.read(size)}", header.data_line
    while text:
        text += file.readline()
        yield Block(text, line)
        line += text.count("\n")
        text = file.read(size)


def _block_size(decoders: int, labels: int = 0) -> int:
    return max(BLOCK_SIZE, min(_PER_DECODER * decoders + _PER_LABEL * labels, _LARGEST_BLOCK))


def _parse(file: TextIO, header: Header, decoders: Decoders) -> Iterator[Rows]:
    """Read in bulk what can be, and the rest token by token."""
    kinds = Counter(decoder.attribute.kind for decoder in decoders.by_group)
    labels = {label for decoder in decoders.by_group for label in decoder.attribute.labels}
    blocks = _blocks(file, header, _block_size(kinds["string"] + kinds["date"], len(labels)))
    first = next(blocks)
    parts: Iterator[Any] = chain([first], blocks)
    if len(first.text) >= BULK_FROM and not kinds["relational"]:
        from wekabridge_arff.arff.bulk import parse_blocks

        parts = parse_blocks(parts, decoders)
    parser, size = RowParser(decoders), _block_size(len(decoders.by_group))
    for kind, run in groupby(parts, type):
        if kind is Rows:
            yield from run
        else:
            yield from map(parser.parse, _joined(run, size))


def _joined(blocks: Iterator[Block], size: int) -> Iterator[Block]:
    """Join blocks that follow one another, until each has ``size`` characters."""
    for first in blocks:
        texts, length = [first.text], len(first.text)
        while length < size and (block := next(blocks, None)):
            texts.append(block.text)
            length += len(block.text)
        yield Block("".join(texts), first.first_line)


def _assemble(parts: Iterable[Rows], decoders: Decoders, relation: str) -> Dataset:
    """Join the blocks' rows. One sparse row makes the whole data set sparse."""
    # A bytearray grows in place, where concatenating would hold every row twice.
    dense, weights = bytearray(), []
    sparse: list[Matrix] = []
    for part in parts:
        weights.append(part.weights)
        if sparse or is_sparse(part.values):
            sparse.append(part.values)
        else:
            dense += np.ascontiguousarray(part.values).ravel().view(np.uint8).data
    attributes = decoders.finished()
    values = np.frombuffer(dense, np.float64).reshape(-1, len(attributes))
    if not sparse:
        return Dataset.unchecked(attributes, values, np.concatenate(weights), relation)
    from scipy.sparse import vstack

    stacked = vstack([part if is_sparse(part) else to_csr(part) for part in (values, *sparse)])
    stacked.eliminate_zeros()
    if all(each.attribute.labels or not each.attribute.is_coded for each in decoders.by_group):
        return Dataset.unchecked(attributes, stacked, np.concatenate(weights), relation)
    # An omitted value is its column's first, as in WEKA. A string column gets one if it has none,
    # and in any other such column the constructor refuses the omission.
    attributes = tuple(
        replace(each, labels=("",)) if each.kind == "string" and not each.labels else each
        for each in attributes
    )
    return Dataset(attributes, stacked, np.concatenate(weights), relation)
