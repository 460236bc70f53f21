from dataclasses import dataclass
from typing import ClassVar

from wekabridge.algorithms.logistic.spec import LogisticSpec
from wekabridge.errors import UnsupportedError
from wekabridge.specs import CLASSIFIER_FLAGS, Scheme, Spec, option
from wekabridge.specs.nested import NestedSpec

_KERNELS = "weka.classifiers.functions.supportVector"


@dataclass(frozen=True, kw_only=True)
class SMOSpec(NestedSpec):
    class_name = "weka.classifiers.functions.SMO"
    listing = (
        "-C=1.0 -L=0.001 -P=1.0E-12 -N=0 -M -V=-1 -W=1 -K=PolyKernel -calibrator=Logistic "
        f"{CLASSIFIER_FLAGS}"
    )
    attribute_kinds = ("numeric", "nominal")
    inner_classes: ClassVar = {"-K": (f"{_KERNELS}.PolyKernel", f"{_KERNELS}.RBFKernel")}
    cosmetic: ClassVar = {**Spec.cosmetic, "-K -output-debug-info": 0, "-K -no-checks": 0}
    unsupported = ("-no-checks",)

    complexity: float = option("-C", 1.0)
    tolerance: float = option("-L", 0.001)
    epsilon: float = option("-P", 1e-12)
    scaling: int = option(
        "-N",
        0,
        valid=lambda code: code in range(3),
        expects="0 (normalize), 1 (standardize) or 2 (neither)",
    )
    seed: int = option("-W", 1, expects="an integer")
    kernel: str = option("-K", "PolyKernel", expects="a kernel")
    exponent: float = option("-K -E", 1.0)
    lower_order: bool = option("-K -L", False)
    gamma: float = option("-K -G", 0.01)
    cache_size: int = option(
        "-K -C", 250007, valid=lambda size: size >= -1, expects="an integer from -1"
    )
    calibrate: bool = option("-M", False)
    calibration_folds: int = option("-V", -1, expects="an integer")
    calibrator: str = option("-calibrator", "Logistic", valid=str.strip, expects="a classifier")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.calibrate:
            self.calibrator_spec()

    @property
    def is_rbf(self) -> bool:
        return self.kernel.endswith("RBFKernel")

    def applies(self, flag: str) -> bool:
        return flag not in (("-K -E", "-K -L") if self.is_rbf else ("-K -G",))

    def calibrator_spec(self) -> LogisticSpec:
        scheme = Scheme.parse(self.calibrator)
        if not LogisticSpec.describes(scheme):
            raise UnsupportedError(
                f"The native engine does not implement SMO -calibrator {scheme.name}. "
                "It has Logistic."
            )
        return LogisticSpec.from_scheme(scheme)
