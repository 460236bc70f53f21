"""Settings of the wrapper and the searches that both engines have."""

import re
import sys
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from wekabridge.errors import SpecError
from wekabridge.specs.classifiers import ZeroRSpec
from wekabridge.specs.scheme import Scheme
from wekabridge.specs.spec import Spec, option
from wekabridge_arff.errors import suggest

MEASURES = ("default", "acc", "rmse", "mae", "f-meas", "auc", "auprc")
_BOUND = r"\s*(first|last|[1-9]\d*)\s*"
_RANGE = rf"{_BOUND}(-{_BOUND})?"


def _parse_measure(text: str) -> str:
    if text.lower() == "corr-coeff":
        raise SpecError("WrapperSubsetEval -E corr-coeff needs a numeric class.")
    if text.lower() not in MEASURES:
        raise SpecError(f"WrapperSubsetEval -E has no measure {text!r}.{suggest(text, MEASURES)}")
    return text.lower()


def _start_option() -> str:
    return option(
        "-P",
        "",
        valid=lambda ranges: re.fullmatch(rf"({_RANGE}(,{_RANGE})*)?", ranges, re.IGNORECASE),
        expects="attribute numbers from 1, such as 1,3-5",
    )


@dataclass(frozen=True, kw_only=True)
class WrapperSpec(Spec):
    class_name = "weka.attributeSelection.WrapperSubsetEval"
    cosmetic: ClassVar = {"-output-debug-info": 0, "-do-not-check-capabilities": 0}

    classifier: Scheme = option(
        "-B", Scheme(ZeroRSpec.class_name), parse=Scheme, expects="a classifier"
    )
    folds: int = option("-F", 5, valid=lambda folds: folds >= 2, expects="an integer from 2")
    seed: int = option("-R", 1, expects="an integer")
    threshold: float = option("-T", 0.01)
    measure: str = option(
        "-E",
        "default",
        parse=_parse_measure,
        valid=lambda measure: measure in MEASURES,
        expects=f"one of {', '.join(MEASURES)}",
    )
    target_class: str = option("-IRClass", "", expects="a class label or its number from 1")

    @classmethod
    def from_scheme(cls, scheme: Scheme) -> Self:
        spec = super().from_scheme(replace(scheme, options=scheme.own_options))
        if len(spec.classifier.name.split()) != 1:
            raise SpecError(
                "WrapperSubsetEval -B takes a class name alone. Put its options after --, "
                "as in: WrapperSubsetEval -B MultilayerPerceptron -- -N 200"
            )
        return replace(spec, classifier=replace(spec.classifier, options=scheme.passed_on))

    def to_scheme(self) -> Scheme:
        own = Spec.to_scheme(replace(self, classifier=Scheme(self.classifier.name)))
        passed_on = ("--", *self.classifier.options) if self.classifier.options else ()
        return replace(own, options=own.options + passed_on)

    def target_index(self, labels: tuple[str, ...]) -> int | None:
        """Return the class that ``-IRClass`` names. A number is a position, as in WEKA."""
        if not self.target_class:
            return None
        if re.fullmatch(r"[+-]?\d+", self.target_class):
            if not 1 <= int(self.target_class) <= len(labels):
                raise SpecError(
                    f"WrapperSubsetEval -IRClass {self.target_class} counts classes from 1, "
                    f"and there are {len(labels)}: {', '.join(labels)}."
                )
            return int(self.target_class) - 1
        if self.target_class not in labels:
            raise SpecError(
                f"WrapperSubsetEval -IRClass: there is no class {self.target_class!r}."
                + suggest(self.target_class, labels)
            )
        return labels.index(self.target_class)


@dataclass(frozen=True, kw_only=True)
class BestFirstSpec(Spec):
    class_name = "weka.attributeSelection.BestFirst"
    cosmetic: ClassVar = {"-Z": 0}

    start: str = _start_option()
    direction: int = option(
        "-D",
        1,
        valid=lambda direction: direction in (0, 1, 2),
        expects="0 (backward), 1 (forward) or 2 (both)",
    )
    patience: int = option("-N", 5, valid=lambda steps: steps > 0, expects="a positive integer")
    cache_size: int = option("-S", 1, valid=lambda size: size >= 0, expects="an integer from 0")


@dataclass(frozen=True, kw_only=True)
class GreedyStepwiseSpec(Spec):
    class_name = "weka.attributeSelection.GreedyStepwise"
    cosmetic: ClassVar = {"-D": 0, "-num-slots": 1}

    start: str = _start_option()
    backward: bool = option("-B", False)
    conservative: bool = option("-C", False)
    rank: bool = option("-R", False)
    threshold: float = option("-T", -sys.float_info.max)
    count: int = option("-N", -1, expects="an integer")
