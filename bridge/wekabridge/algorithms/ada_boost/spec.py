from dataclasses import dataclass
from typing import ClassVar

from wekabridge.specs import CLASSIFIER_FLAGS, Scheme, Spec, option, scheme_option


@dataclass(frozen=True, kw_only=True)
class AdaBoostM1Spec(Spec):
    class_name = "weka.classifiers.meta.AdaBoostM1"
    listing = f"-Q -P=100 -resume -S=1 -I=10 -W=DecisionStump {CLASSIFIER_FLAGS} --"
    attribute_kinds = ("numeric", "nominal", "date", "string", "relational")
    takes_seed = True
    cosmetic: ClassVar = {**Spec.cosmetic, "-resume": 0}

    iterations: int = option("-I", 10, valid=lambda count: count >= 0, expects="an integer from 0")
    weight_percent: int = option("-P", 100, expects="an integer")
    resample: bool = option("-Q", False)
    seed: int = option("-S", 1, expects="an integer")
    classifier: Scheme = scheme_option(
        "-W", "weka.classifiers.trees.DecisionStump", "classifier", is_base=True
    )
