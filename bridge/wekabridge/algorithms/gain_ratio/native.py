from wekabridge.algorithms.contingency.kernels import GAIN_RATIO
from wekabridge.algorithms.contingency.tables import ContingencyEvaluator
from wekabridge.algorithms.gain_ratio.spec import GainRatioAttributeEvalSpec


class GainRatioAttributeEval(ContingencyEvaluator[GainRatioAttributeEvalSpec]):
    measure = GAIN_RATIO
