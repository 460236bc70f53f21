from dataclasses import dataclass

from wekabridge.algorithms.info_gain.spec import InfoGainAttributeEvalSpec
from wekabridge.estimators.native_selectors import RankingSelector


@dataclass(eq=False, repr=False, kw_only=True)
class InfoGainAttributeEval(RankingSelector):
    """WEKA's InfoGainAttributeEval with Ranker: the bits that a column tells of the class.

    Parameters
    ----------
    count
        How many of the best columns to keep (Ranker's ``-N``). -1 leaves it to ``threshold``.
    threshold
        Keep the columns that score more than this (Ranker's ``-T``); by default all.
    ignored
        Columns to leave out, numbered from 1, as in "1,3-5" (Ranker's ``-P``).
    missing_separate
        Count missing as a value of its own, and do not share it among the others (``-M``).
    binarize
        Tell only zero from other numbers, in place of cutting them into bins (``-B``).
    engine, math, n_jobs
        As in :class:`ZeroR`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> X, y = [[0, 1], [1, 1], [0, 2], [1, 2]] * 5, ["no", "no", "yes", "yes"] * 5
    >>> wb.InfoGainAttributeEval(count=1).fit(X, y).scores_.round(3).tolist()
    [0.0, 1.0]
    """

    spec_type = InfoGainAttributeEvalSpec

    missing_separate: bool = False
    binarize: bool = False
