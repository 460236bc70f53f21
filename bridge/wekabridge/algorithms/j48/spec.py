from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from wekabridge.errors import SpecError
from wekabridge.specs import CLASSIFIER_FLAGS, Spec, option


@dataclass(frozen=True, kw_only=True)
class J48Spec(Spec):
    class_name = "weka.classifiers.trees.J48"
    listing = (
        "-L -O -U -S -R -B -A -J -doNotMakeSplitPointActualValue -N=3 -Q=1 -C=0.25 -M=2 "
        f"{CLASSIFIER_FLAGS}"
    )
    cosmetic: ClassVar = {**Spec.cosmetic, "-L": 0}

    # WEKA keeps the confidence as a 32-bit float.
    confidence: float = option(
        "-C",
        0.25,
        valid=lambda confidence: 0 < confidence < 1 and 0 < np.float32(confidence) < 1,
        expects="a number above 0 and below 1",
    )
    min_leaf: int = option("-M", 2, expects="an integer")
    prune: bool = option("-U", True)
    collapse: bool = option("-O", True)
    subtree_raising: bool = option("-S", True)
    reduced_error_pruning: bool = option("-R", False)
    folds: int = option("-N", 3, valid=lambda folds: folds >= 2, expects="an integer from 2")
    seed: int = option("-Q", 1, expects="an integer")
    binary_splits: bool = option("-B", False)
    laplace: bool = option("-A", False)
    mdl_correction: bool = option("-J", True)
    actual_thresholds: bool = option("-doNotMakeSplitPointActualValue", True)

    def __post_init__(self) -> None:
        super().__post_init__()
        has_confidence, holds_out = np.float32(self.confidence) != 0.25, self.reduced_error_pruning
        if not self.prune and (has_confidence or holds_out or not self.subtree_raising):
            raise SpecError(
                "J48 -U (prune) turns pruning off, so it cannot go with -C (confidence), "
                "-S (subtree_raising) or -R (reduced_error_pruning)."
            )
        if holds_out and has_confidence:
            raise SpecError("J48 -R (reduced_error_pruning) has no use for -C (confidence).")
        if not holds_out and (self.folds, self.seed) != (3, 1):
            raise SpecError("J48 -N (folds) and -Q (seed) need -R (reduced_error_pruning).")
