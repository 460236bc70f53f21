from dataclasses import dataclass

from wekabridge.algorithms.replace_missing_values.spec import ReplaceMissingValuesSpec
from wekabridge.estimators.native_filters import NativeFilter


@dataclass(eq=False, repr=False, kw_only=True)
class ReplaceMissingValues(NativeFilter):
    """WEKA's ReplaceMissingValues, which fills gaps with the mean or the commonest label.

    Parameters
    ----------
    engine, math
        As in :class:`ZeroR`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> wb.ReplaceMissingValues().fit_transform([[1], [float("nan")], [4]]).tolist()
    [[1.0], [2.5], [4.0]]
    """

    spec_type = ReplaceMissingValuesSpec
