from dataclasses import dataclass

from wekabridge.algorithms.contingency.spec import ContingencySpec


@dataclass(frozen=True, kw_only=True)
class GainRatioAttributeEvalSpec(ContingencySpec):
    class_name = "weka.attributeSelection.GainRatioAttributeEval"
