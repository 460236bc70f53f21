"""What the estimators share: data in WEKA's encoding, and an engine to give it to."""

from typing import Any, ClassVar, Self

import numpy as np
from joblib import effective_n_jobs
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils.validation import check_consistent_length, check_is_fitted

from wekabridge.api import EngineOptions, make_pipeline, open_engine
from wekabridge.errors import TrainingError
from wekabridge.estimators.features import checked, encode, feature_names, unused_name
from wekabridge.estimators.targets import Target, encode_numbers, encode_target, encode_weights
from wekabridge.numerics import Floats
from wekabridge.results import Model, most_probable
from wekabridge.specs import EngineName, Math, Scheme
from wekabridge_arff import Attribute, DataError, Dataset
from wekabridge_arff.matrix import is_sparse, with_columns


class EngineEstimator(BaseEstimator):  # type: ignore[misc]
    """A subclass has ``engine``, ``math`` and ``n_jobs``, as parameters or as constants."""

    engine: EngineName | None
    math: Math | None
    n_jobs: int | None
    #: Set where a row of weight 2 is not that row twice, which scikit-learn's checks expect.
    why_weights_are_not_repeats: ClassVar[str | None] = None

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = True
        tags.target_tags.required = True
        return tags

    def _engine_options(self) -> EngineOptions:
        jobs = None if self.n_jobs is None else effective_n_jobs(self.n_jobs)
        jars = getattr(self, "jars", ())
        return {"engine": self.engine or "native", "math": self.math, "jobs": jobs, "jars": jars}

    def _training_data(self, X: Any, y: Any, sample_weight: Any) -> tuple[Dataset, Target]:
        """Encode a checked ``X``, with the class last."""
        target = encode_target(self._given(y))
        if len(target.labels) < 2:
            raise TrainingError(
                f"{type(self).__name__} needs two or more classes, and y has "
                f"{'one class' if len(target.labels) else 'none'}."
            )
        return self._with_class(X, y, target.cells, target.texts, sample_weight), target

    def _numeric_training_data(self, X: Any, y: Any, sample_weight: Any) -> Dataset:
        return self._with_class(X, y, encode_numbers(self._given(y)), (), sample_weight)

    def _given(self, y: Any) -> Any:
        if y is None:
            raise DataError(
                f"{type(self).__name__} requires y to be passed, but the target y is None."
            )
        return y

    def _with_class(
        self, X: Any, y: Any, cells: Floats, labels: tuple[str, ...], sample_weight: Any
    ) -> Dataset:
        check_consistent_length(X, cells)
        names, name = feature_names(self), getattr(y, "name", None)
        attributes, values = encode(X, names)
        if is_sparse(values):
            values = with_columns(values, {len(names): cells})
        else:
            values[:, -1] = cells
        name = unused_name(name if isinstance(name, str) else "class", names)
        target = Attribute(name, "nominal" if labels else "numeric", labels)
        return Dataset.unchecked(
            (*attributes, target), values, encode_weights(sample_weight, len(cells))
        )


class SchemeEstimator(EngineEstimator):
    """An estimator of one WEKA class, which a subclass names in :meth:`_scheme`."""

    def to_options(self) -> str:
        """Return the WEKA option string that these parameters mean."""
        return str(self._scheme())

    def _scheme(self) -> Scheme:
        raise NotImplementedError


class EnginePredictor(SchemeEstimator):
    """An estimator whose ``model_`` an engine trains."""

    model_: Model

    def __str__(self) -> str:
        """Once fitted, this is what WEKA prints of the model."""
        return (hasattr(self, "model_") and self.model_.text) or repr(self)

    def _train(self, data: Dataset) -> Model:
        pipeline = make_pipeline(data, self.to_options())
        return open_engine(**self._engine_options()).fit(data, pipeline)

    def _distributions(self, X: Any) -> Floats:
        check_is_fitted(self, "model_")
        header = self.model_.header
        X = checked(self, X, reset=False)
        _, values = encode(X, header.names[:-1], header.attributes[:-1])
        data = Dataset.unchecked(header.attributes, values, np.ones(values.shape[0]))
        options = self._engine_options() | {"math": self.model_.provenance.math}
        return open_engine(**options).predict(self.model_, data)


class EngineClassifier(ClassifierMixin, EnginePredictor):  # type: ignore[misc]
    """A classifier that an engine trains.

    Attributes
    ----------
    classes_
        The labels, sorted. A categorical ``y`` contributes all its categories.
    model_
        The trained :class:`Model`, which :func:`save_model` can write.
    """

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Train. Categorical, text and boolean columns are nominal, and NaN is missing."""
        data, target = self._training_data(checked(self, X, reset=True), y, sample_weight)
        try:
            order = np.argsort(target.labels)
        except TypeError:
            raise DataError("y's labels cannot be sorted. Make them all of one type.") from None
        self.model_ = self._train(data).with_ranges(data)
        self._declared_places, self.classes_ = order, target.labels[order]
        return self

    def predict_proba(self, X: Any) -> Floats:
        """Return each row's probabilities, in the order of ``classes_``."""
        return self._distributions(X).take(self._declared_places, axis=1)

    def predict(self, X: Any) -> NDArray[Any]:
        """Return each row's most probable class. As in WEKA, the first declared wins a tie."""
        declared = most_probable(self._distributions(X)).clip(min=0)
        labels: NDArray[Any] = self.classes_[np.argsort(self._declared_places)]
        return labels.take(declared)


class EngineRegressor(RegressorMixin, EnginePredictor):  # type: ignore[misc]
    """A scheme that an engine trains on a numeric class. ``model_`` is the trained model."""

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Train. Categorical, text and boolean columns are nominal, and NaN in X is missing."""
        data = self._numeric_training_data(checked(self, X, reset=True), y, sample_weight)
        self.model_ = self._train(data).with_ranges(data)
        return self

    def predict(self, X: Any) -> Floats:
        return self._distributions(X)[:, 0]
