"""Looking up a different entry of a small, constant table in each lane."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from wekabridge.numerics.lane_types import DOUBLE, INT32, INT64, doubles_per_register
from wekabridge.numerics.lanes import Lanes

ENTRIES = 64

_WORDS = ir.VectorType(INT32, 16)
_PAIR = ir.VectorType(DOUBLE, 2)

Pairs = Sequence[tuple[float, float]]


def pair_table(make_pairs: Callable[[], Pairs]) -> Any:
    """Return a function for kernels, from a key to the two numbers of its entry.

    A key is a double whose lowest six bits number one of the 64 entries. ``make_pairs`` is called
    only when a kernel is compiled.
    """

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        width = signature.args[0].width
        keys = builder.bitcast(values[0], ir.VectorType(INT64, width))
        in_registers = doubles_per_register() == 8 and width % 8 == 0
        halves = (_permuted if in_registers else _loaded)(builder, make_pairs(), keys)
        return context.make_tuple(builder, signature.return_type, halves)

    def look_up(_: Any, keys: Lanes) -> Any:
        return types.UniTuple(keys, 2)(keys), emit

    return intrinsic(look_up)


def _loaded(builder: Any, pairs: Pairs, keys: Any) -> list[Any]:
    """Load each lane's pair from memory, and then sort the firsts from the seconds."""
    width = keys.type.count
    entries = ir.Constant(ir.ArrayType(_PAIR, ENTRIES), [_PAIR(list(pair)) for pair in pairs])
    table = cgutils.global_constant(builder, "pairs", entries)
    indices = builder.and_(keys, keys.type([ENTRIES - 1] * width))
    places = (builder.extract_element(indices, INT32(lane)) for lane in range(width))
    loaded = [builder.load(builder.gep(table, [INT64(0), place])) for place in places]
    both = _joined(builder, loaded)
    return [_shuffled(builder, both, both, range(half, 2 * width, 2)) for half in (0, 1)]


def _permuted(builder: Any, pairs: Pairs, keys: Any) -> list[Any]:
    """Hold the table in AVX-512's registers, as 32-bit words, and serve 16 lanes at a time."""
    width = keys.type.count
    short_keys = builder.trunc(keys, ir.VectorType(INT32, width))
    parts = [
        _shuffled(builder, short_keys, short_keys, [lane % width for lane in range(at, at + 16)])
        for at in range(0, width, 16)
    ]
    words = [
        _joined(builder, [_pick(builder, column, part) for part in parts])
        for column in np.array(pairs).view(np.int32).T.tolist()
    ]
    woven = [lane + high * 16 * len(parts) for lane in range(width) for high in (0, 1)]
    return [
        builder.bitcast(_shuffled(builder, low, high, woven), ir.VectorType(DOUBLE, width))
        for low, high in (words[:2], words[2:])
    ]


def _pick(builder: Any, entries: list[int], keys: Any) -> Any:
    """One instruction picks among 32 entries, and a key's sixth bit chooses between two picks."""
    signature = ir.FunctionType(_WORDS, [_WORDS] * 3)
    name = "llvm.x86.avx512.vpermi2var.d.512"
    permute = cgutils.get_or_insert_function(builder.module, signature, name)
    first, second, third, fourth = (_WORDS(entries[at : at + 16]) for at in range(0, ENTRIES, 16))
    is_upper = builder.icmp_unsigned("!=", builder.and_(keys, _WORDS([32] * 16)), _WORDS(None))
    lower = builder.call(permute, [first, keys, second])
    return builder.select(is_upper, builder.call(permute, [third, keys, fourth]), lower)


def _shuffled(builder: Any, first: Any, second: Any, lanes: Sequence[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.VectorType(INT32, len(lanes))(list(lanes)))


def _joined(builder: Any, vectors: Sequence[Any]) -> Any:
    """Put vectors end to end. Their number is a power of two."""
    if len(vectors) == 1:
        return vectors[0]
    half = len(vectors) // 2
    first, second = _joined(builder, vectors[:half]), _joined(builder, vectors[half:])
    return _shuffled(builder, first, second, range(2 * first.type.count))
