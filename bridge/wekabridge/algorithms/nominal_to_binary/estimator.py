from dataclasses import dataclass

from wekabridge.algorithms.nominal_to_binary.spec import NominalToBinarySpec
from wekabridge.estimators.native_filters import NativeFilter


@dataclass(eq=False, repr=False, kw_only=True)
class NominalToBinary(NativeFilter):
    """WEKA's unsupervised NominalToBinary, which makes a 0/1 column of each label.

    Parameters
    ----------
    keep_nominal
        Whether the new columns are nominal, with the labels f and t (``-N``).
    split_pairs
        Whether a column of two labels becomes two columns, and not one (``-A``).
    columns
        The columns to act on, by their numbers from 1, such as "1,3-5" (``-R``).
    invert
        Whether to act on the other columns instead (``-V``).
    engine, math
        As in :class:`ZeroR`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> wb.NominalToBinary().fit([["a"], ["b"], ["c"]]).get_feature_names_out().tolist()
    ['x0=a', 'x0=b', 'x0=c']
    """

    spec_type = NominalToBinarySpec

    keep_nominal: bool = NominalToBinarySpec.keep_nominal
    split_pairs: bool = NominalToBinarySpec.split_pairs
    columns: str = NominalToBinarySpec.columns
    invert: bool = NominalToBinarySpec.invert
