from dataclasses import dataclass

from wekabridge.algorithms.resample.spec import ResampleSpec
from wekabridge.estimators.native_filters import NativeSampler


@dataclass(eq=False, repr=False, kw_only=True)
class Resample(NativeSampler):
    """WEKA's unsupervised Resample, a random sample of the rows. Use ``fit_resample``.

    Parameters
    ----------
    seed
        The seed of the draws (``-S``).
    percent
        The size of the sample, as a percentage of the rows (``-Z``).
    replacement
        Whether a row can be drawn again (False is ``-no-replacement``).
    invert
        Without replacement, whether to return the rows that were not drawn (``-V``).
    engine, math
        As in :class:`ZeroR`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> X, y = wb.Resample(percent=50.0).fit_resample([[1], [2], [3], [4]], [0, 0, 1, 1])
    >>> X.shape, y.shape
    ((2, 1), (2,))
    """

    spec_type = ResampleSpec

    seed: int = ResampleSpec.seed
    percent: float = ResampleSpec.percent
    replacement: bool = ResampleSpec.replacement
    invert: bool = ResampleSpec.invert
