from dataclasses import dataclass

from wekabridge.specs import Spec


@dataclass(frozen=True, kw_only=True)
class DecisionStumpSpec(Spec):
    class_name = "weka.classifiers.trees.DecisionStump"
    class_kinds = ("nominal", "numeric")
