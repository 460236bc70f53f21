from dataclasses import dataclass

from wekabridge.algorithms.contingency.spec import ContingencySpec
from wekabridge.specs import option


@dataclass(frozen=True, kw_only=True)
class InfoGainAttributeEvalSpec(ContingencySpec):
    class_name = "weka.attributeSelection.InfoGainAttributeEval"

    binarize: bool = option("-B", False)
