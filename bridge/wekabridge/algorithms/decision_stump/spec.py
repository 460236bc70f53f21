from dataclasses import dataclass

from wekabridge.specs import CLASSIFIER_FLAGS, Spec


@dataclass(frozen=True, kw_only=True)
class DecisionStumpSpec(Spec):
    class_name = "weka.classifiers.trees.DecisionStump"
    listing = CLASSIFIER_FLAGS
    class_kinds = ("nominal", "numeric")
