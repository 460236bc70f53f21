import sys
from dataclasses import dataclass
from typing import ClassVar

from wekabridge.specs import Spec, option, range_option


@dataclass(frozen=True, kw_only=True)
class GreedyStepwiseSpec(Spec):
    class_name = "weka.attributeSelection.GreedyStepwise"
    listing = "-B -C -P? -R -T=-1.7976931348623157E308 -N=-1 -num-slots=1 -D"
    cosmetic: ClassVar = {"-D": 0, "-num-slots": 1}

    start: str = range_option("-P")
    backward: bool = option("-B", False)
    conservative: bool = option("-C", False)
    rank: bool = option("-R", False)
    threshold: float = option("-T", -sys.float_info.max)
    count: int = option("-N", -1, expects="an integer")
