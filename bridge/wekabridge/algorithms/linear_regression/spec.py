from dataclasses import dataclass
from typing import ClassVar

from wekabridge.specs import COMMON_FLAGS, Spec, option

M5, NO_SELECTION, GREEDY = range(3)


@dataclass(frozen=True, kw_only=True)
class LinearRegressionSpec(Spec):
    class_name = "weka.classifiers.functions.LinearRegression"
    listing = f"-S=0 -C -R=1.0E-8 {COMMON_FLAGS} -num-decimal-places=4 -batch-size?100"
    class_kinds = ("numeric",)
    cosmetic: ClassVar = {
        flag: count for flag, count in Spec.cosmetic.items() if flag != "-num-decimal-places"
    }
    unsupported = ("-use-qr", "-additional-stats", "-minimal")

    selection: int = option(
        "-S", M5, valid=lambda way: way in range(3), expects="0 (M5), 1 (none) or 2 (greedy)"
    )
    drop_collinear: bool = option("-C", True)
    ridge: float = option("-R", 1e-8)
    decimals: int = option("-num-decimal-places", 4, expects="an integer")
