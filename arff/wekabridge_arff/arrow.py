"""Moving between numpy, Python text and pyarrow.

pa.array, pa.scalar and Array.to_numpy import pandas, which takes 0.15 s: as long as reading
300,000 rows. Buffers and tensors do not.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wekabridge_arff.errors import DataError, shown
from wekabridge_arff.matrix import Doubles

Array = Any
# pyarrow's default pool holds on to tens of megabytes for each thread.
POOL = pa.system_memory_pool()
CODED_TEXT = pa.dictionary(pa.int32(), pa.string())


def from_numpy(values: NDArray[Any]) -> Array:
    buffers = [None, pa.py_buffer(np.ascontiguousarray(values))]
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), buffers)


def from_texts(texts: Sequence[str]) -> Array:
    joined = "".join(texts)
    content = encode(joined)
    sizes = map(len, texts if len(content) == len(joined) else map(str.encode, texts))
    offsets = np.zeros(len(texts) + 1, np.int64)
    np.cumsum(np.fromiter(sizes, np.int64, len(texts)), out=offsets[1:])
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(content)]
    return pa.Array.from_buffers(pa.large_string(), len(texts), buffers)


def encode(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError as error:
        around = text[max(0, error.start - 10) : error.end + 10]
        raise DataError(f"The text {shown(around)} is not valid Unicode.") from None


def text_scalar(text: str) -> Any:
    return from_texts([text])[0]


def to_cells(chunks: pa.ChunkedArray) -> tuple[Doubles, list[str] | None]:
    """Return a column of numbers with NaN for null, or of coded text as its codes and texts."""
    array = chunks.chunk(0) if chunks.num_chunks == 1 else chunks.combine_chunks(POOL)
    if array.type == CODED_TEXT:
        return np.from_dlpack(array.indices).astype(np.float64), array.dictionary.to_pylist()
    if not array.null_count:
        return np.from_dlpack(array).view(np.float64), None
    tensor = pa.record_batch([array], [""]).to_tensor(null_to_nan=True, memory_pool=POOL)
    return tensor.to_numpy()[:, 0], None


def raw_values(array: Array, dtype: type[np.generic]) -> NDArray[Any]:
    """Return an array's numbers without a copy. A null's place may hold anything."""
    return np.frombuffer(array.buffers()[1], dtype)[array.offset : array.offset + len(array)]


def joined_bytes(texts: Array) -> memoryview:
    """Return the bytes of a large_string array's texts, end to end."""
    offsets = np.frombuffer(texts.buffers()[1], np.int64)[texts.offset :]
    return memoryview(texts.buffers()[2] or b"")[offsets[0] : offsets[len(texts)]]
