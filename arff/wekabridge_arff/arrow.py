"""Moving between numpy, Python text and pyarrow.

pyarrow's own converters import pandas, which takes longer than most files take to read.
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


def to_numpy(array: Array, dtype: type) -> NDArray[Any]:
    """View an array's values. Those that are null are arbitrary."""
    return np.frombuffer(array.buffers()[1], dtype, array.offset + len(array))[array.offset :]


def copy_doubles(array: Array, target: Doubles) -> None:
    """Copy an array of doubles, with NaN for null."""
    target[:] = to_numpy(array, np.float64)
    if array.null_count:
        bits = np.unpackbits(np.frombuffer(array.buffers()[0], np.uint8), bitorder="little")
        target[bits[array.offset : array.offset + len(array)] == 0] = np.nan


def joined_bytes(texts: Array) -> memoryview:
    """Return the bytes of a large_string array's texts, end to end."""
    offsets = np.frombuffer(texts.buffers()[1], np.int64)[texts.offset :]
    return memoryview(texts.buffers()[2] or b"")[offsets[0] : offsets[len(texts)]]
