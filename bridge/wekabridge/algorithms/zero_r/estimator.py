from dataclasses import dataclass
from typing import Any

from wekabridge.algorithms.zero_r.spec import ZeroRSpec
from wekabridge.estimators.classifiers import NativeClassifier


@dataclass(eq=False, repr=False, kw_only=True)
class ZeroR(NativeClassifier):
    """WEKA's ZeroR, the baseline that predicts each class's share of the training rows.

    Parameters
    ----------
    engine
        "native", or "weka" for WEKA itself.
    math
        Whose ``exp`` and ``log`` to use: "platform" (the default), "x86" or "portable".
    n_jobs
        The most cores to use; all by default. Results do not depend on it.

    Examples
    --------
    >>> import wekabridge as wb
    >>> wb.ZeroR().fit([[1], [2], [3]], ["no", "yes", "yes"]).predict_proba([[1]]).tolist()
    [[0.4, 0.6]]
    """

    spec_type = ZeroRSpec

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True
        return tags
