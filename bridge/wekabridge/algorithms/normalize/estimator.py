from dataclasses import dataclass

from wekabridge.algorithms.normalize.spec import NormalizeSpec
from wekabridge.estimators.native_filters import NativeFilter


@dataclass(eq=False, repr=False, kw_only=True)
class Normalize(NativeFilter):
    """WEKA's Normalize, which scales each numeric column by its range in training.

    Parameters
    ----------
    scale
        The width of the new range (``-S``).
    translation
        The least value of the new range (``-T``).
    engine, math
        As in :class:`ZeroR`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> wb.Normalize(scale=2.0, translation=-1.0).fit_transform([[2], [3], [6]]).tolist()
    [[-1.0], [-0.5], [1.0]]
    """

    spec_type = NormalizeSpec
    why_weights_are_not_repeats = "WEKA reads the values of rows that have no weight"

    scale: float = NormalizeSpec.scale
    translation: float = NormalizeSpec.translation
