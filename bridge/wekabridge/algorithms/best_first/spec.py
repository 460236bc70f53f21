from dataclasses import dataclass
from typing import ClassVar

from wekabridge.specs import Spec, option, range_option


@dataclass(frozen=True, kw_only=True)
class BestFirstSpec(Spec):
    class_name = "weka.attributeSelection.BestFirst"
    listing = "-P? -D=1 -N=5"
    cosmetic: ClassVar = {"-Z": 0}

    start: str = range_option("-P")
    direction: int = option(
        "-D",
        1,
        valid=lambda direction: direction in (0, 1, 2),
        expects="0 (backward), 1 (forward) or 2 (both)",
    )
    patience: int = option("-N", 5, valid=lambda steps: steps > 0, expects="a positive integer")
    cache_size: int = option("-S", 1, valid=lambda size: size >= 0, expects="an integer from 0")
