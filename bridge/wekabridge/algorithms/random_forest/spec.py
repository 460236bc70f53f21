from dataclasses import dataclass, fields, replace
from typing import Any

from wekabridge.algorithms.bagging.spec import BaggingSpec, BagsSpec, iterations_option
from wekabridge.algorithms.random_tree.spec import RandomTreeOptions, RandomTreeSpec
from wekabridge.specs import Spec, option


@dataclass(frozen=True, kw_only=True)
class RandomForestSpec(BagsSpec, RandomTreeOptions):
    class_name = "weka.classifiers.trees.RandomForest"
    listing = (
        "-P=100 -O -store-out-of-bag-predictions -print -attribute-importance -I=100 "
        "-num-slots=1 -do-not-check-capabilities -K=0 -M=1.0 -V=0.001 -S=1 -depth?0 -N?0 -U -B "
        "-output-debug-info -num-decimal-places?2 -batch-size?100"
    )

    iterations: int = iterations_option(100)
    attribute_importance: bool = option("-attribute-importance", False)

    def as_bagging(self) -> BaggingSpec:
        tree = replace(
            RandomTreeSpec(**self._shared_with(RandomTreeSpec)), checks_capabilities=False
        )
        return BaggingSpec(
            **self._shared_with(BagsSpec),
            iterations=self.iterations,
            copies_as_weights=True,
            classifier=tree.to_scheme(),
        )

    def _shared_with(self, kind: type[Spec]) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(kind)}
