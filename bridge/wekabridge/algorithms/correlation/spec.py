from dataclasses import dataclass
from typing import ClassVar

from wekabridge.specs import COMMON_FLAGS, Spec


@dataclass(frozen=True, kw_only=True)
class CorrelationAttributeEvalSpec(Spec):
    class_name = "weka.attributeSelection.CorrelationAttributeEval"
    listing = f"-D {COMMON_FLAGS}"
    class_kinds = ("nominal", "numeric")
    takes_row_weights = False
    cosmetic: ClassVar = {"-D": 0, "-output-debug-info": 0, "-do-not-check-capabilities": 0}
