from dataclasses import dataclass

from wekabridge.algorithms.smo.spec import SMOSpec
from wekabridge.estimators.classifiers import NativeClassifier


@dataclass(eq=False, repr=False, kw_only=True)
class SMO(NativeClassifier):
    """WEKA's support vector machine. Unless it is calibrated, probabilities are shares of votes.

    Parameters
    ----------
    complexity
        The cost of a row on the wrong side of the margin (``-C``).
    kernel
        "PolyKernel" or "RBFKernel" (``-K``).
    exponent, lower_order
        The polynomial kernel's power (``-E``), and whether it adds 1 first (``-L``).
    gamma
        How fast the RBF kernel falls with distance (``-G``).
    cache_size
        The kernel's ``-C``. As in WEKA, it can change an RBF model slightly.
    scaling
        0 to normalize the attributes, 1 to standardize them, or 2 for neither (``-N``).
    tolerance, epsilon
        When to stop (``-L``), and the least step that counts (``-P``).
    seed
        Shuffles the rows (``-W``).
    calibrate
        Give probabilities, from a logistic model of each machine's output (``-M``).
    calibration_folds
        Fit that model to a cross-validation's outputs, or with -1 to the training rows' (``-V``).
    calibrator
        That model's options, such as "Logistic -R 0.1" (``-calibrator``).
    engine, math, n_jobs
        As in :class:`ZeroR`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> svm = wb.SMO(kernel="RBFKernel", gamma=2.0)
    >>> svm.fit([[0], [1], [8], [9]], ["a", "a", "b", "b"]).predict([[7]]).tolist()
    ['b']
    """

    spec_type = SMOSpec

    complexity: float = 1.0
    kernel: str = "PolyKernel"
    exponent: float = 1.0
    lower_order: bool = False
    gamma: float = 0.01
    cache_size: int = 250007
    scaling: int = 0
    tolerance: float = 0.001
    epsilon: float = 1e-12
    seed: int = 1
    calibrate: bool = False
    calibration_folds: int = -1
    calibrator: str = "Logistic"
