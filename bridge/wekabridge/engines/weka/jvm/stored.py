"""Fitted objects that an estimator keeps between calls. No file is ever read this way."""

from wekabridge.errors import TrainingError
from wekabridge.java.objects import JavaObject, java, reported_as, short_name


def to_bytes(value: JavaObject) -> bytes:
    content = java("java.io.ByteArrayOutputStream")()
    with reported_as(TrainingError, f"WEKA cannot keep this {short_name(value)}"):
        java("weka.core.SerializationHelper").write(content, value)
    return bytes(content.toByteArray())


def from_bytes(content: bytes) -> JavaObject:
    return java("weka.core.SerializationHelper").read(java("java.io.ByteArrayInputStream")(content))
