from dataclasses import dataclass
from typing import ClassVar

from wekabridge.specs import CLASSIFIER_FLAGS, Spec, option


@dataclass(frozen=True, kw_only=True)
class TreeSpec(Spec):
    """The options of every WEKA classifier are settings here, since a forest passes them on."""

    class_kinds = ("nominal", "numeric")
    takes_seed = True
    cosmetic: ClassVar = {}

    debug: bool = option("-output-debug-info", False)
    checks_capabilities: bool = option("-do-not-check-capabilities", True)
    decimal_places: int = option("-num-decimal-places", 2, expects="an integer")
    batch_size: str = option("-batch-size", "100")


@dataclass(frozen=True, kw_only=True)
class RandomTreeOptions(TreeSpec):
    """The options that RandomForest passes on to its trees."""

    features: int = option("-K", 0, expects="an integer")
    min_weight: float = option("-M", 1.0)
    min_variance: float = option("-V", 0.001)
    seed: int = option("-S", 1, expects="an integer")
    max_depth: int = option("-depth", 0, expects="an integer")
    backfit_folds: int = option("-N", 0, expects="an integer")
    allow_unclassified: bool = option("-U", False)
    random_ties: bool = option("-B", False)


@dataclass(frozen=True, kw_only=True)
class RandomTreeSpec(RandomTreeOptions):
    class_name = "weka.classifiers.trees.RandomTree"
    listing = f"-K=0 -M=1.0 -V=0.001 -S=1 -depth?0 -N?0 -U -B {CLASSIFIER_FLAGS}"


def attributes_tried(features: int, count: int) -> int:
    """Return how many of ``count`` attributes a node tries, given ``-K``."""
    return min(features, count) if features > 0 else count.bit_length()
