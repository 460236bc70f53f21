"""Real WEKA, in a worker process. Only the modules under ``jvm`` run there and touch Java."""

from wekabridge.engines.weka.engine import WekaEngine

__all__ = ["WekaEngine"]
