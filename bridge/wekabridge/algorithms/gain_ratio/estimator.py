from dataclasses import dataclass

from wekabridge.algorithms.gain_ratio.spec import GainRatioAttributeEvalSpec
from wekabridge.estimators.native_selectors import RankingSelector


@dataclass(eq=False, repr=False, kw_only=True)
class GainRatioAttributeEval(RankingSelector):
    """WEKA's GainRatioAttributeEval with Ranker: information gain over the column's entropy.

    Parameters
    ----------
    count, threshold, ignored, missing_separate
        As in :class:`InfoGainAttributeEval`.
    engine, math, n_jobs
        As in :class:`ZeroR`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> X, y = [[0, 1], [1, 1], [0, 2], [1, 2]] * 5, ["no", "no", "yes", "yes"] * 5
    >>> wb.GainRatioAttributeEval(count=1).fit(X, y).scores_.round(3).tolist()
    [0.0, 1.0]
    """

    spec_type = GainRatioAttributeEvalSpec

    missing_separate: bool = False
