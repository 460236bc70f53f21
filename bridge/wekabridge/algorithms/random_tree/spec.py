from dataclasses import dataclass
from typing import ClassVar

from wekabridge.numerics.java_text import double_text
from wekabridge.specs import Spec, option


@dataclass(frozen=True, kw_only=True)
class TreeSpec(Spec):
    """The options of every WEKA classifier are settings here, since they show in a tree's text."""

    class_kinds = ("nominal", "numeric")
    takes_seed = True
    cosmetic: ClassVar = {}

    debug: bool = option("-output-debug-info", False)
    checks_capabilities: bool = option("-do-not-check-capabilities", True)
    decimal_places: int = option("-num-decimal-places", 2, expects="an integer")
    batch_size: str = option("-batch-size", "100")

    def _listed_common_options(self) -> str:
        return (
            " -output-debug-info" * self.debug
            + " -do-not-check-capabilities" * (not self.checks_capabilities)
            + f" -num-decimal-places {self.decimal_places}" * (self.decimal_places != 2)
            + f" -batch-size {self.batch_size}" * (self.batch_size != "100")
        )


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

    def listed_options(self) -> str:
        """Return the options as WEKA lists them, defaults included, for Bagging's text."""
        return (
            f"-K {self.features} -M {double_text(self.min_weight)} "
            f"-V {double_text(self.min_variance)} -S {self.seed}"
            + f" -depth {self.max_depth}" * (self.max_depth > 0)
            + f" -N {self.backfit_folds}" * (self.backfit_folds > 0)
            + " -U" * self.allow_unclassified
            + " -B" * self.random_ties
            + self._listed_common_options()
        )
