import re
from dataclasses import dataclass
from typing import ClassVar

from wekabridge.specs import CLASSIFIER_FLAGS, Spec, option

_LAYER = r"\s*([aiot]|0*[1-9]\d*)\s*"


@dataclass(frozen=True, kw_only=True)
class MultilayerPerceptronSpec(Spec):
    class_name = "weka.classifiers.functions.MultilayerPerceptron"
    listing = f"-L=0.3 -M=0.2 -N=500 -V=0 -S=0 -E=20 -H=a -B -C -I -R -D -resume {CLASSIFIER_FLAGS}"
    class_kinds = ("nominal", "numeric")
    takes_seed = True
    # -A acts only with the GUI.
    cosmetic: ClassVar = {**Spec.cosmetic, "-A": 0, "-resume": 0}
    unsupported = ("-G",)

    learning_rate: float = option(
        "-L", 0.3, valid=lambda rate: 0 < rate <= 1, expects="a number above 0, up to 1"
    )
    momentum: float = option(
        "-M", 0.2, valid=lambda momentum: 0 <= momentum <= 1, expects="a number from 0 to 1"
    )
    epochs: int = option("-N", 500, valid=lambda count: count > 0, expects="a positive integer")
    validation_percent: int = option(
        "-V", 0, valid=lambda percent: 0 <= percent < 100, expects="an integer from 0 to 99"
    )
    seed: int = option("-S", 0, valid=lambda seed: seed >= 0, expects="an integer from 0")
    validation_threshold: int = option(
        "-E", 20, valid=lambda count: count > 0, expects="a positive integer"
    )
    hidden_layers: str = option(
        "-H",
        "a",
        valid=lambda layers: re.fullmatch(rf"0|{_LAYER}(,{_LAYER})*", layers),
        expects="0, or layer sizes (positive integers, a, i, o or t) separated by commas",
    )
    nominal_to_binary: bool = option("-B", True)
    normalize: bool = option("-I", True)
    normalize_class: bool = option("-C", True)
    reset: bool = option("-R", True)
    decay: bool = option("-D", False)
