import re
from dataclasses import dataclass
from typing import ClassVar

from wekabridge.errors import SpecError
from wekabridge.specs import COMMON_FLAGS, Scheme, Spec, option, scheme_option
from wekabridge_arff import Dataset
from wekabridge_arff.errors import suggest

MEASURES = ("default", "acc", "rmse", "mae", "f-meas", "auc", "auprc", "corr-coeff")


def _parse_measure(text: str) -> str:
    if text.lower() not in MEASURES:
        raise SpecError(f"WrapperSubsetEval -E has no measure {text!r}.{suggest(text, MEASURES)}")
    return text.lower()


@dataclass(frozen=True, kw_only=True)
class WrapperSubsetEvalSpec(Spec):
    class_name = "weka.attributeSelection.WrapperSubsetEval"
    listing = f"-B=ZeroR -F=5 -T=0.01 -R=1 -E=DEFAULT -IRClass? {COMMON_FLAGS} --"
    class_kinds = ("nominal", "numeric")
    takes_row_weights = False
    cosmetic: ClassVar = {"-output-debug-info": 0, "-do-not-check-capabilities": 0}

    classifier: Scheme = scheme_option(
        "-B", "weka.classifiers.rules.ZeroR", "classifier", is_base=True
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

    def check(self, data: Dataset) -> None:
        self.target_index(data.labels)
        unsuited = ("corr-coeff",) if data.labels else ("acc", "f-meas", "auc", "auprc")
        if self.measure in unsuited:
            kind = "numeric" if data.labels else "nominal"
            raise SpecError(f"WrapperSubsetEval -E {self.measure} needs a {kind} class.")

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
