from dataclasses import dataclass

from wekabridge.algorithms.symmetrical_uncertainty.spec import SymmetricalUncertAttributeEvalSpec
from wekabridge.estimators.native_selectors import RankingSelector


@dataclass(eq=False, repr=False, kw_only=True)
class SymmetricalUncertAttributeEval(RankingSelector):
    """WEKA's SymmetricalUncertAttributeEval with Ranker: information gain scaled to 0 to 1.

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
    >>> wb.SymmetricalUncertAttributeEval(count=1).fit(X, y).scores_.round(3).tolist()
    [0.0, 1.0]
    """

    spec_type = SymmetricalUncertAttributeEvalSpec

    missing_separate: bool = False
