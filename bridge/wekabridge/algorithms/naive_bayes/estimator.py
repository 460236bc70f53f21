from dataclasses import dataclass

from wekabridge.algorithms.naive_bayes.spec import NaiveBayesSpec
from wekabridge.estimators.classifiers import NativeClassifier


@dataclass(eq=False, repr=False, kw_only=True)
class NaiveBayes(NativeClassifier):
    """WEKA's NaiveBayes.

    Parameters
    ----------
    kernel
        Model numeric attributes by kernel densities, in place of normal distributions (``-K``).
    discretize
        Cut numeric attributes into bins by the class (``-D``).
    old_format
        Print the model as a list and not a table, which suits many classes (``-O``).
    engine, math, n_jobs
        As in :class:`ZeroR`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> X, y = [[1], [2], [8], [9]], ["low", "low", "high", "high"]
    >>> wb.NaiveBayes().fit(X, y).predict([[1.5], [8.5]]).tolist()
    ['low', 'high']
    """

    spec_type = NaiveBayesSpec
    why_weights_are_not_repeats = (
        "WEKA rounds to the mean gap between values, rows of weight 0 included"
    )

    kernel: bool = False
    discretize: bool = False
    old_format: bool = False
