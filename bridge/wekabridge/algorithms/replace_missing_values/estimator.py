from dataclasses import dataclass

from wekabridge.algorithms.replace_missing_values.spec import ReplaceMissingValuesSpec
from wekabridge.estimators.native_filters import NativeFilter


@dataclass(eq=False, repr=False, kw_only=True)
class ReplaceMissingValues(NativeFilter):
    """WEKA's ReplaceMissingValues, which fills gaps with the mean or the commonest label.

    Examples
    --------
    >>> import wekabridge as wb
    >>> wb.ReplaceMissingValues().fit_transform([[1], [float("nan")], [4]]).tolist()
    [[1.0], [2.5], [4.0]]

    Parameters
    ----------
    engine
        "native", or "weka" for WEKA itself.
    math
        Whose ``exp`` and ``log`` to use: "platform" (the default), "x86" or "portable".
    """

    spec_type = ReplaceMissingValuesSpec
