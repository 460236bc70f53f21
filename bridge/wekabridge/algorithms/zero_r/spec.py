from dataclasses import dataclass

from wekabridge.specs import Spec


@dataclass(frozen=True, kw_only=True)
class ZeroRSpec(Spec):
    class_name = "weka.classifiers.rules.ZeroR"
    attribute_kinds = ("numeric", "nominal", "date", "string", "relational")
