from dataclasses import dataclass

from wekabridge.specs import CLASSIFIER_FLAGS, Spec


@dataclass(frozen=True, kw_only=True)
class ZeroRSpec(Spec):
    class_name = "weka.classifiers.rules.ZeroR"
    listing = CLASSIFIER_FLAGS
    class_kinds = ("nominal", "numeric")
    attribute_kinds = ("numeric", "nominal", "date", "string", "relational")
