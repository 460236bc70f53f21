from dataclasses import dataclass

from wekabridge.algorithms.supervised_nominal_to_binary.spec import NominalToBinarySpec
from wekabridge.estimators.native_filters import NativeFilter


@dataclass(eq=False, repr=False, kw_only=True)
class SupervisedNominalToBinary(NativeFilter):
    """WEKA's supervised NominalToBinary, which ranks labels by the mean of a numeric ``y``.

    Each new column says whether a label ranks at least so high. With classes for ``y``, there is
    a column for each label.

    Parameters
    ----------
    keep_nominal
        Whether the new columns are nominal, with the labels f and t (``-N``).
    split_pairs
        Whether a column of two labels becomes two columns, and not one (``-A``).
    engine, math
        As in :class:`ZeroR`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> ranks = wb.SupervisedNominalToBinary().fit([["a"], ["b"], ["c"]], [2.5, 9.0, 0.5])
    >>> ranks.get_feature_names_out().tolist()
    ['x0=a,b', 'x0=b']
    """

    spec_type = NominalToBinarySpec

    keep_nominal: bool = NominalToBinarySpec.keep_nominal
    split_pairs: bool = NominalToBinarySpec.split_pairs
