"""Reading and writing files."""

import numpy as np

from wekabridge_arff.arff.header import format_header, read_header
from wekabridge_arff.arff.tokens import quote, tokenize, unquote
from wekabridge_arff.dataset import Dataset
from wekabridge_arff.errors import DataError, LineError
from wekabridge_arff.files import FilePath, atomic_write, naming, open_text
from wekabridge_arff.numbers import format_number, parse_java_double


def read(path: FilePath) -> Dataset:
    """Read a dense ARFF file of numeric and nominal attributes."""
    with naming(path), open_text(path, None) as file:
        header = read_header(file)
        if any(a.kind not in ("numeric", "nominal") for a in header.attributes):
            raise DataError("only numeric and nominal attributes are supported.")
        rows, weights = [], []
        for number, line in enumerate(file, header.data_line + 1):
            if tokens := tokenize(line, number):
                try:
                    weighted = tokens[-1] == "}"
                    weights.append(parse_java_double(tokens[-2]) if weighted else 1.0)
                    cells = zip(header.attributes, tokens[:-3] if weighted else tokens, strict=True)
                    rows.append(
                        [
                            np.nan
                            if t == "?"
                            else a.labels.index(unquote(t))
                            if a.kind == "nominal"
                            else parse_java_double(unquote(t))
                            for a, t in cells
                        ]
                    )
                except ValueError as error:
                    raise LineError(str(error), number) from None
    values = np.reshape(rows, (-1, len(header.attributes)))
    return Dataset(header.attributes, values, weights, header.relation)


def write(data: Dataset, path: FilePath) -> None:
    """Write numeric and nominal attributes as ARFF."""
    with atomic_write(path) as file:
        file.write(format_header(data.relation, data.attributes).encode())
        for row, weight in zip(data.dense().tolist(), data.weights, strict=True):
            cells = [
                "?" if v != v else quote(a.labels[int(v)]) if a.labels else format_number(v)
                for a, v in zip(data.attributes, row, strict=True)
            ]
            cells += [] if weight == 1 else [f"{{{format_number(weight)}}}"]
            file.write((",".join(cells) + "\n").encode())
