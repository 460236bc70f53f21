from wekabridge.algorithms.contingency.kernels import INFORMATION_GAIN
from wekabridge.algorithms.contingency.tables import ContingencyEvaluator
from wekabridge.algorithms.info_gain.spec import InfoGainAttributeEvalSpec


class InfoGainAttributeEval(ContingencyEvaluator[InfoGainAttributeEvalSpec]):
    measure = INFORMATION_GAIN
