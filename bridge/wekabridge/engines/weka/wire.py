"""Messages between a process and its worker: a call's number, then that many pickled bytes.

The pipes are unbuffered, because a buffer's lock may be held by another thread at a fork.
"""

import struct
from io import RawIOBase
from typing import Literal, TypeAlias

#: A call's replies are any number of "progress", then one "result" or "error".
ReplyKind: TypeAlias = Literal["progress", "result", "error"]

_HEADER = struct.Struct("<QQ")


def send(pipe: RawIOBase, call: int, content: bytes) -> None:
    for part in (_HEADER.pack(call, len(content)), content):
        unsent = memoryview(part)
        while unsent:
            unsent = unsent[pipe.write(unsent) :]


def receive(pipe: RawIOBase) -> tuple[int, bytearray]:
    """Return the next message, or raise EOFError if the other side has gone."""
    call, size = _HEADER.unpack(_read(pipe, _HEADER.size))
    return call, _read(pipe, size)


def _read(pipe: RawIOBase, size: int) -> bytearray:
    content = bytearray(size)
    unread = memoryview(content)
    while unread:
        count = pipe.readinto(unread)
        if not count:
            raise EOFError
        unread = unread[count:]
    return content
