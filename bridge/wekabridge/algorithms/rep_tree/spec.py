from dataclasses import dataclass

from wekabridge.algorithms.random_tree.spec import TreeSpec
from wekabridge.specs import CLASSIFIER_FLAGS, option


@dataclass(frozen=True, kw_only=True)
class REPTreeSpec(TreeSpec):
    class_name = "weka.classifiers.trees.REPTree"
    listing = f"-M=2 -V=0.001 -N=3 -S=1 -L=-1 -P -I=0.0 -R {CLASSIFIER_FLAGS}"

    min_weight: int = option("-M", 2, expects="an integer")
    min_variance: float = option("-V", 0.001)
    folds: int = option("-N", 3, expects="an integer")
    seed: int = option("-S", 1, expects="an integer")
    max_depth: int = option("-L", -1, expects="an integer")
    prune: bool = option("-P", True)
    initial_count: float = option("-I", 0.0)
    spread_initial_count: bool = option("-R", False)
