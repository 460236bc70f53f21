from dataclasses import dataclass

from wekabridge.algorithms.numeric_to_nominal.spec import NumericToNominalSpec
from wekabridge.estimators.native_filters import NativeFilter


@dataclass(eq=False, repr=False, kw_only=True)
class NumericToNominal(NativeFilter):
    """WEKA's NumericToNominal, which makes a label of each number in training.

    Parameters
    ----------
    columns
        The columns to act on, by their numbers from 1, such as "1,3-5" (``-R``).
    invert
        Whether to act on the other columns instead (``-V``).
    engine, math
        As in :class:`ZeroR`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> wb.NumericToNominal().fit([[2], [0.5]]).transform([[0.5], [7]])["x0"].tolist()
    ['0.5', nan]
    """

    spec_type = NumericToNominalSpec
    why_weights_are_not_repeats = "WEKA reads the values of rows that have no weight"

    columns: str = NumericToNominalSpec.columns
    invert: bool = NumericToNominalSpec.invert
