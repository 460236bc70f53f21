from dataclasses import dataclass

from wekabridge.algorithms.supervised_discretize.spec import DiscretizeSpec
from wekabridge.estimators.native_filters import NativeFilter


@dataclass(eq=False, repr=False, kw_only=True)
class SupervisedDiscretize(NativeFilter):
    """WEKA's supervised Discretize, which makes the bins that best tell the classes apart.

    Parameters
    ----------
    better_encoding
        Whether a cut's cost depends on the distinct values, and not on the rows (``-E``).
    kononenko
        Whether to judge a cut by Kononenko's criterion, and not Fayyad and Irani's (``-K``).
    make_binary
        Whether to make a column of two bins for each cut (``-D``).
    bin_numbers
        Whether to name bins by number, and not by their ends (``-Y``).
    precision
        The decimal places in the names of bins (``-precision``).
    columns
        The columns to act on, by their numbers from 1, such as "1,3-5" (``-R``).
    invert
        Whether to act on the other columns instead (``-V``).
    engine, math
        As in :class:`ZeroR`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> bins = wb.SupervisedDiscretize().fit([[1], [2], [5], [6]], ["a", "a", "b", "b"])
    >>> bins.transform([[3], [4]])["x0"].tolist()
    ["'(-inf-3.5]'", "'(3.5-inf)'"]
    """

    spec_type = DiscretizeSpec
    why_weights_are_not_repeats = "the cost of a cut depends on the number of rows"

    better_encoding: bool = DiscretizeSpec.better_encoding
    kononenko: bool = DiscretizeSpec.kononenko
    make_binary: bool = DiscretizeSpec.make_binary
    bin_numbers: bool = DiscretizeSpec.bin_numbers
    precision: int = DiscretizeSpec.precision
    columns: str = DiscretizeSpec.columns
    invert: bool = DiscretizeSpec.invert
