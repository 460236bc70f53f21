from dataclasses import dataclass

from wekabridge.algorithms.remove.spec import RemoveSpec
from wekabridge.estimators.native_filters import NativeFilter


@dataclass(eq=False, repr=False, kw_only=True)
class Remove(NativeFilter):
    """WEKA's Remove, which drops columns.

    Parameters
    ----------
    columns
        The columns to drop, by their numbers from 1, such as "1,3-5" (``-R``).
    invert
        Whether to keep those columns instead, in the order listed (``-V``).
    engine, math
        As in :class:`ZeroR`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> wb.Remove(columns="1,3").fit_transform([[1, 2, 3, 4]]).tolist()
    [[2.0, 4.0]]
    """

    spec_type = RemoveSpec

    columns: str = RemoveSpec.columns
    invert: bool = RemoveSpec.invert
