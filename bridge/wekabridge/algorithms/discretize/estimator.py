from dataclasses import dataclass

from wekabridge.algorithms.discretize.spec import DiscretizeSpec
from wekabridge.estimators.native_filters import NativeFilter


@dataclass(eq=False, repr=False, kw_only=True)
class Discretize(NativeFilter):
    """WEKA's unsupervised Discretize, which makes bins of equal width or frequency.

    Parameters
    ----------
    bins
        The number of bins (``-B``).
    equal_frequency
        Whether the bins hold equal weights of rows, and are not of equal width (``-F``).
    bin_weight
        With ``equal_frequency``, the weight of a bin. If positive, it replaces ``bins`` (``-M``).
    find_bins
        Whether to choose how many of the bins to use, by leave-one-out (``-O``).
    make_binary
        Whether to make a column of two bins for each cut (``-D``). It needs ``y``.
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
    >>> wb.Discretize(bins=2).fit_transform([[0], [1], [8]])["x0"].tolist()
    ["'(-inf-4]'", "'(-inf-4]'", "'(4-inf)'"]
    """

    spec_type = DiscretizeSpec
    why_weights_are_not_repeats = "WEKA reads the values of rows that have no weight"

    bins: int = DiscretizeSpec.bins
    equal_frequency: bool = DiscretizeSpec.equal_frequency
    bin_weight: float = DiscretizeSpec.bin_weight
    find_bins: bool = DiscretizeSpec.find_bins
    make_binary: bool = DiscretizeSpec.make_binary
    bin_numbers: bool = DiscretizeSpec.bin_numbers
    precision: int = DiscretizeSpec.precision
    columns: str = DiscretizeSpec.columns
    invert: bool = DiscretizeSpec.invert
