"""Any scikit-learn classifier or regressor, as a learner for the native wrapper."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import sklearn
from sklearn.base import clone, is_classifier
from sklearn.utils.parallel import Parallel, delayed
from sklearn.utils.validation import has_fit_parameter

from wekabridge.algorithms.catalogue import make_native
from wekabridge.algorithms.wrapper.native import MEASURES_OF_LABELS, WrapperSubsetEval
from wekabridge.algorithms.wrapper.spec import WrapperSubsetEvalSpec
from wekabridge.algorithms.zero_r.native import ZeroR, zero_r
from wekabridge.engines import provenance
from wekabridge.errors import SpecError
from wekabridge.estimators.targets import Target
from wekabridge.numerics import Floats
from wekabridge.numerics.arithmetic import quietly
from wekabridge.numerics.java_math import PORTABLE
from wekabridge.results import Selection, ignore_progress
from wekabridge.specs import Selector, exact_math
from wekabridge.training import Learner, Search, Subset, Table, Task, Workers
from wekabridge_arff import Dataset

# A whole step of the search is hundreds of models, and as forests they may not fit in memory.
_MODELS_AT_ONCE = 64


class ForeignLearner(Learner[Any]):
    """The classifier sees the user's own ``X`` and labels, and never WEKA's encoding of them."""

    def __init__(
        self,
        estimator: Any,
        X: Any,
        data: Dataset,
        target: Target | None,
        measure: str,
        jobs: int | None,
    ) -> None:
        if target is not None and not is_classifier(estimator):
            raise SpecError(f"The wrapper needs a classifier or a regressor, got {estimator!r}.")
        self._needs_probabilities = target is not None and measure not in MEASURES_OF_LABELS
        if self._needs_probabilities and not hasattr(estimator, "predict_proba"):
            raise SpecError(
                f"The measure {measure!r} needs predict_proba, and {estimator!r} has none."
            )
        if data.is_weighted and not has_fit_parameter(estimator, "sample_weight"):
            raise SpecError(f"{estimator!r} takes no sample_weight.")
        # The wrapper reads only the classes and weights, so the rest need not become dense.
        super().__init__(estimator, Table(data.keep([data.class_index]), PORTABLE), Workers(1))
        self._features, self._labels = X, pd.Index([] if target is None else target.labels)
        self._is_weighted, self._jobs = data.is_weighted, jobs

    def check(self, columns: Subset) -> None:
        """The classifier refuses for itself what it cannot take."""

    def fit(self, tasks: Sequence[Task]) -> Any:
        """Yield a function that predicts for each task, training a few models at a time."""
        tasks = [Task(task.columns, self.table.labelled(task.rows)) for task in tasks]
        for start in range(0, len(tasks), _MODELS_AT_ONCE):
            batch = tasks[start : start + _MODELS_AT_ONCE]
            fitted = iter(Parallel(self._jobs)(self._training(t) for t in batch if t.columns))
            for task in batch:
                if task.columns:
                    yield partial(self._distributions, next(fitted))
                else:
                    # On the class alone, WEKA's classifiers become ZeroR.
                    yield partial(ZeroR.predict, zero_r(self.table, task.rows), self.table)

    @staticmethod
    def predict(parameters: Callable[[Task], Floats], table: Table, task: Task) -> Floats:
        return parameters(task)

    def _training(self, task: Task) -> Any:
        weights = {"sample_weight": self.table.weights[task.rows]} if self._is_weighted else {}
        y = self.table.targets[task.rows]
        if not self.table.is_regression:
            y = self._labels.to_numpy()[self.table.classes[task.rows]]
        return delayed(clone(self.spec).fit)(self._part(task), y, **weights)

    def _distributions(self, model: Any, task: Task) -> Floats:
        X, result = self._part(task), np.zeros((len(task.rows), self.table.class_count))
        if self.table.is_regression:
            result[:, 0] = np.ravel(model.predict(X))
        elif self._needs_probabilities:
            result[:, self._labels.get_indexer(model.classes_)] = model.predict_proba(X)
        else:
            result[np.arange(len(result)), self._labels.get_indexer(model.predict(X))] = 1
        return result

    def _part(self, task: Task) -> Any:
        if isinstance(self._features, pd.DataFrame):
            return self._features.iloc[task.rows, list(task.columns)]
        return self._features[np.ix_(task.rows, np.array(task.columns))]


def select_with(
    learner: ForeignLearner, data: Dataset, selector: Selector, spec: WrapperSubsetEvalSpec
) -> Selection:
    search: Search[Any] = make_native(selector.search, "search", ignore_progress)
    with quietly():
        found = search.run(WrapperSubsetEval(spec, learner.table, learner.workers, learner), data)
    versions = {"scikit-learn": sklearn.__version__}
    return found.selection(provenance.record("native", exact_math(None), versions, data, selector))
