"""Reading an ARFF file."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TextIO

import numpy as np

from wekabridge_arff.arff.cells import Decoder
from wekabridge_arff.arff.header import Header, read_header
from wekabridge_arff.arff.rows import Block, RowParser, Rows, tokenized_lines
from wekabridge_arff.dataset import Attribute, Dataset
from wekabridge_arff.errors import CellError
from wekabridge_arff.files import FilePath, open_text
from wekabridge_arff.matrix import Matrix, is_sparse, to_csr

# Sizes in characters. Below the first, importing pyarrow costs more than it saves.
BULK_FROM = 1 << 19
BLOCK_SIZE = 1 << 20
_LARGEST_BLOCK = 1 << 24
_PER_ATTRIBUTE = 1 << 12
_WIDE, _FEW_ROWS = 1000, 200


def read_arff(path: FilePath, encoding: str | None = None) -> Dataset:
    with open_text(path, encoding) as file:
        header = read_header(file)
        decoders = _decoders(header.attributes)
        parts = _parse(_blocks(file, header), decoders)
        try:
            return _assemble(parts, decoders, header.relation)
        except CellError as error:
            raise error.on_line(line_of_row(path, encoding, error.position)) from None


def line_of_row(path: FilePath, encoding: str | None, row: int) -> int:
    """Find a row's line by reading the file again, which only an error message needs."""
    with open_text(path, encoding) as file:
        lines = chain.from_iterable(map(tokenized_lines, _blocks(file, read_header(file))))
        return next(islice(lines, row, None))[0]


def _decoders(attributes: Sequence[Attribute]) -> list[Decoder]:
    return [Decoder(attribute, _read_bag) for attribute in attributes]


def _read_bag(text: str, attributes: tuple[Attribute, ...]) -> Dataset:
    decoders = _decoders(attributes)
    rows = RowParser(decoders).parse(Block(text.replace("\r", "\n"), 1))
    return _assemble([rows], decoders, "bag")


def _blocks(file: TextIO, header: Header) -> Iterator[Block]:
    text, line = f"{header.after_data}\n{file.read(BLOCK_SIZE)}", header.data_line
    size = BLOCK_SIZE
    if not text.lstrip().startswith("{"):  # Dense rows grow with the header.
        size = max(size, min(_PER_ATTRIBUTE * len(header.attributes), _LARGEST_BLOCK))
        text += file.read(size - BLOCK_SIZE)
    while text:
        text += file.readline()
        yield Block(text, line)
        line += text.count("\n")
        text = file.read(size)


def _parse(blocks: Iterator[Block], decoders: Sequence[Decoder]) -> Iterator[Rows]:
    first = next(blocks)
    parser = RowParser(decoders)
    has_bags = any(decoder.attribute.kind == "relational" for decoder in decoders)
    # pyarrow pays by the column, so a block has to have more than a few rows for its width.
    is_wide = len(decoders) > _WIDE and first.text.count("\n") < _FEW_ROWS
    if len(first.text) < BULK_FROM or has_bags or is_wide:
        return map(parser.parse, chain([first], blocks))
    from wekabridge_arff.arff.bulk import parse_blocks

    return parse_blocks(chain([first], blocks), decoders, parser)


def _assemble(parts: Iterable[Rows], decoders: Sequence[Decoder], relation: str) -> Dataset:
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
    attributes = tuple(decoder.finished() for decoder in decoders)
    values = np.frombuffer(dense, np.float64).reshape(-1, len(attributes))
    if not sparse:
        return Dataset.unchecked(attributes, values, np.concatenate(weights), relation)
    from scipy.sparse import vstack

    stacked = vstack([part if is_sparse(part) else to_csr(part) for part in (values, *sparse)])
    # An omitted string is the column's first one, as in WEKA, so there has to be one.
    attributes = tuple(
        Attribute(each.name, "string", each.labels or ("",), weight=each.weight)
        if each.kind == "string"
        else each
        for each in attributes
    )
    return Dataset(attributes, stacked, np.concatenate(weights), relation)
