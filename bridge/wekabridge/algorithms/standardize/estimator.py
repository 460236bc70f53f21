from dataclasses import dataclass

from wekabridge.algorithms.standardize.spec import StandardizeSpec
from wekabridge.estimators.native_filters import NativeFilter


@dataclass(eq=False, repr=False, kw_only=True)
class Standardize(NativeFilter):
    """WEKA's Standardize. Unlike scikit-learn's scaler, it divides the variance by n - 1.

    Parameters
    ----------
    engine, math
        As in :class:`ZeroR`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> wb.Standardize().fit_transform([[2], [4], [6]]).tolist()
    [[-1.0], [0.0], [1.0]]
    """

    spec_type = StandardizeSpec
