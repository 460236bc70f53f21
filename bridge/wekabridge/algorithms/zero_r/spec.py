from dataclasses import dataclass

from wekabridge.specs import Spec


@dataclass(frozen=True, kw_only=True)
class ZeroRSpec(Spec):
    class_name = "weka.classifiers.rules.ZeroR"
    class_kinds = ("nominal", "numeric")
    attribute_kinds = ("numeric", "nominal", "date", "string", "relational")
