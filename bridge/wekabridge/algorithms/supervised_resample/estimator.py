from dataclasses import dataclass

from wekabridge.algorithms.supervised_resample.spec import ResampleSpec
from wekabridge.estimators.native_filters import NativeSampler


@dataclass(eq=False, repr=False, kw_only=True)
class SupervisedResample(NativeSampler):
    """WEKA's supervised Resample, which samples each class in turn. Use ``fit_resample``.

    Parameters
    ----------
    bias
        From 0, which keeps the classes' shares, to 1, which makes them equal (``-B``).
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
    >>> X, y = wb.SupervisedResample(bias=1.0).fit_resample([[1], [2], [3], [4]], [0, 0, 0, 1])
    >>> y.tolist()
    [0, 0, 1, 1]
    """

    spec_type = ResampleSpec

    bias: float = ResampleSpec.bias
    seed: int = ResampleSpec.seed
    percent: float = ResampleSpec.percent
    replacement: bool = ResampleSpec.replacement
    invert: bool = ResampleSpec.invert
