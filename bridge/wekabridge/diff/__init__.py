"""Comparing two runs, stage by stage."""

from wekabridge.diff.comparison import Comparison
from wekabridge.diff.runs import diff
from wekabridge.diff.stages import compare
from wekabridge.diff.tally import Check, Difference

__all__ = ["Check", "Comparison", "Difference", "compare", "diff"]
