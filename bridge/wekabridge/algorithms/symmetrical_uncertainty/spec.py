from dataclasses import dataclass

from wekabridge.algorithms.contingency.spec import ContingencySpec
from wekabridge.specs import COMMON_FLAGS


@dataclass(frozen=True, kw_only=True)
class SymmetricalUncertAttributeEvalSpec(ContingencySpec):
    class_name = "weka.attributeSelection.SymmetricalUncertAttributeEval"
    listing = f"-M {COMMON_FLAGS}"
