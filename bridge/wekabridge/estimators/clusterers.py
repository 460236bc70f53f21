"""WEKA's clusterers."""

from typing import Any, Self

from sklearn.base import ClusterMixin
from sklearn.utils.validation import check_is_fitted

from wekabridge.estimators.features import checked
from wekabridge.estimators.schemes import ByOptionString
from wekabridge.estimators.unsupervised import WithoutTarget
from wekabridge.numerics import Ints


class WekaClusterer(ByOptionString, ClusterMixin, WithoutTarget):  # type: ignore[misc]
    """Any of WEKA's clusterers, run by WEKA.

    Once fitted, it has each training row's cluster in ``labels_`` (-1 for none) and their number
    in ``n_clusters_``, and prints as WEKA's text of the model.

    Parameters
    ----------
    spec
        The class and its options, such as "SimpleKMeans -N 3".
    math
        Whose ``exp`` and ``log`` to use: "platform" (the default), "x86" or "portable".
    jars
        The jars of plug-in schemes.

    Examples
    --------
    >>> import wekabridge as wb
    >>> labels = wb.WekaClusterer("SimpleKMeans -N 2").fit_predict([[1], [2], [8], [9]]).tolist()
    >>> labels[0] == labels[1] != labels[2] == labels[3]
    True
    """

    why_weights_are_not_repeats = "WEKA starts from rows drawn at random, whatever they weigh"

    def __str__(self) -> str:
        return getattr(self, "_text", None) or repr(self)

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """Cluster. Categorical, text and boolean columns are nominal, and NaN is missing."""
        X = checked(self, X, reset=True)
        data = self._with_text(X, self._unlabelled(X, sample_weight))
        found = self._ask("clustering.fit", data, self._scheme())
        self._fitted, self._text, self.n_clusters_, self.labels_ = found
        self._input = data.take([])
        return self

    def predict(self, X: Any) -> Ints:
        """Return each row's cluster, or -1 for none."""
        check_is_fitted(self, "labels_")
        clusters: Ints = self._ask("clustering.assign", self._fitted, self._like(self._input, X))
        return clusters
