from dataclasses import dataclass

from wekabridge.algorithms.j48.spec import J48Spec
from wekabridge.estimators.classifiers import NativeClassifier


@dataclass(eq=False, repr=False, kw_only=True)
class J48(NativeClassifier):
    """WEKA's J48, the C4.5 decision tree. Once it is fitted, ``print`` shows the tree.

    Parameters
    ----------
    confidence
        The lower it is, the more is pruned (``-C``).
    min_leaf
        The weight of rows that at least two branches of a test must get (``-M``).
    prune
        False keeps the tree as it was grown (``-U``).
    collapse
        Remove the tests that do not lower the training error. False is ``-O``.
    subtree_raising
        Let pruning put a node's largest branch in its place. False is ``-S``.
    reduced_error_pruning
        Prune by the errors on rows that are held out (``-R``), as WEKA 3.9.6 does.
    folds, seed
        Hold out one of this many folds (``-N``), and shuffle the rest with this seed (``-Q``).
    binary_splits
        Test a nominal attribute for one label against the rest (``-B``).
    laplace
        Smooth the predicted probabilities (``-A``).
    mdl_correction
        Charge a numeric attribute for the number of thresholds tried. False is ``-J``.
    actual_thresholds
        Lower each threshold to a value in the data. False is ``-doNotMakeSplitPointActualValue``.
    engine, math, n_jobs
        As in :class:`ZeroR`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> tree = wb.J48().fit([[1], [2], [3], [7], [8], [9]], ["low"] * 3 + ["high"] * 3)
    >>> tree.predict([[3], [4]]).tolist()
    ['low', 'high']
    """

    spec_type = J48Spec

    confidence: float = 0.25
    min_leaf: int = 2
    prune: bool = True
    collapse: bool = True
    subtree_raising: bool = True
    reduced_error_pruning: bool = False
    folds: int = 3
    seed: int = 1
    binary_splits: bool = False
    laplace: bool = False
    mdl_correction: bool = True
    actual_thresholds: bool = True
