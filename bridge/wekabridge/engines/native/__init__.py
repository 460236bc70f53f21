"""WEKA's algorithms in numpy and numba, with the same bits as WEKA."""

from wekabridge.engines.native.engine import NativeEngine

__all__ = ["NativeEngine"]
