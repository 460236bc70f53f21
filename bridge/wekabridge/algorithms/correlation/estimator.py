from dataclasses import dataclass

from wekabridge.algorithms.correlation.spec import CorrelationAttributeEvalSpec
from wekabridge.estimators.native_selectors import RankingSelector


@dataclass(eq=False, repr=False, kw_only=True)
class CorrelationAttributeEval(RankingSelector):
    """WEKA's CorrelationAttributeEval with Ranker: Pearson's correlation with the class.

    Parameters
    ----------
    count, threshold, ignored
        As in :class:`InfoGainAttributeEval`.
    numeric_class
        As in :class:`CfsSubsetEval`.
    engine, math, n_jobs
        As in :class:`ZeroR`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> X, y = [[0, 1], [1, 1], [0, 2], [1, 2]] * 5, ["no", "no", "yes", "yes"] * 5
    >>> wb.CorrelationAttributeEval(count=1).fit(X, y).scores_.round(3).tolist()
    [0.0, 1.0]
    """

    spec_type = CorrelationAttributeEvalSpec

    numeric_class: bool | None = None
