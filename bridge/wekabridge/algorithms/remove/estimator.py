from dataclasses import dataclass

from wekabridge.algorithms.remove.spec import RemoveSpec
from wekabridge.estimators.native_filters import NativeFilter


@dataclass(eq=False, repr=False, kw_only=True)
class Remove(NativeFilter):
    """WEKA's Remove, which drops columns.

    Examples
    --------
    >>> import wekabridge as wb
    >>> wb.Remove(columns="1,3").fit_transform([[1, 2, 3, 4]]).tolist()
    [[2.0, 4.0]]

    Parameters
    ----------
    columns
        The columns to drop, by their numbers from 1, such as "1,3-5" (-R).
    invert
        Whether to keep those columns instead, in the order listed (-V).
    engine
        "native", or "weka" for WEKA itself.
    math
        Whose ``exp`` and ``log`` to use: "platform" (the default), "x86" or "portable".
    """

    spec_type = RemoveSpec

    columns: str = RemoveSpec.columns
    invert: bool = RemoveSpec.invert
