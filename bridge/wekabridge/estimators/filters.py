"""WEKA's filters as transformers."""

from typing import Any, NoReturn, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import TransformerMixin
from sklearn.utils.validation import check_is_fitted

from wekabridge.errors import SpecError
from wekabridge.estimators.features import checked, feature_names
from wekabridge.estimators.schemes import ByOptionString
from wekabridge.estimators.targets import encode_target, has_fractions
from wekabridge.estimators.unsupervised import WithoutTarget
from wekabridge_arff import DataError, Dataset, to_frame


class FilterTransformer(TransformerMixin, WithoutTarget):  # type: ignore[misc]
    """A filter that keeps the rows. :class:`WekaFilter` says what it returns."""

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """Fit. Categorical, text and boolean columns are nominal, and NaN is missing."""
        self._fit(checked(self, X, reset=True), y, sample_weight)
        return self

    def fit_transform(self, X: Any, y: Any = None, sample_weight: Any = None) -> Any:
        """Fit, and return the rows as WEKA passes them on to a classifier in training."""
        X = checked(self, X, reset=True)
        return _shaped_like(X, self._fit(X, y, sample_weight))

    def transform(self, X: Any) -> Any:
        check_is_fitted(self, "header_")
        data = self._like(self._input, X)
        has_class = len(data.attributes) > self.n_features_in_
        filtered = self._ask("filtering.transform", self._fitted, data, has_class)
        return _shaped_like(X, self._row_for_row(data, filtered))

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[Any]:
        """Return WEKA's names for the new columns."""
        check_is_fitted(self, "header_")
        names = feature_names(self)
        given = names if input_features is None else list(input_features)
        if hasattr(self, "feature_names_in_") and given != names:
            raise DataError("input_features is not equal to feature_names_in_.")
        if len(given) != len(names):
            raise DataError(f"input_features should have length equal to {len(names)}.")
        renamed = dict(zip(names, given, strict=True))
        return np.array([renamed.get(name, name) for name in self.header_.names], dtype=object)

    def _fit(self, X: Any, y: Any, sample_weight: Any) -> Dataset:
        scheme = self._scheme()
        if self._ask("filtering.works_on_rows", scheme):
            self._refuse_changed_rows()
        data = self._with_text(X, self._encoded(X, y, sample_weight))
        fitted, filtered = self._ask("filtering.fit", data, scheme, y is not None)
        filtered = self._row_for_row(data, filtered)
        self._fitted, self._input, self.header_ = fitted, data.take([]), filtered.take([])
        return filtered

    def _encoded(self, X: Any, y: Any, sample_weight: Any) -> Dataset:
        if y is None:
            return self._unlabelled(X, sample_weight)
        if has_fractions(y):
            return self._numeric_training_data(X, y, sample_weight)
        target = encode_target(y)
        return self._with_class(X, y, target.cells, target.texts, sample_weight)

    def _row_for_row(self, data: Dataset, filtered: Dataset) -> Dataset:
        if len(filtered) != len(data):
            self._refuse_changed_rows()
        return filtered

    def _refuse_changed_rows(self) -> NoReturn:
        raise SpecError(
            f"{self._scheme().short_name} adds, drops, moves or reweights rows, and a "
            "transformer cannot change y to match. Put it in a WekaClassifier, as "
            "FilteredClassifier's -F, or use run(filters=...) or filter."
        )


class WekaFilter(ByOptionString, FilterTransformer):
    """Any of WEKA's filters that keeps the rows, run by WEKA.

    A frame comes back as a frame, with WEKA's names for the columns and categoricals for nominal
    attributes. So does an array, if any of the new columns is not numeric. Sparse numbers stay
    sparse. A ``y`` given to ``fit`` is the class, which WEKA sees after the last column.

    Parameters
    ----------
    spec
        The class and its options, such as "unsupervised.attribute.Discretize -B 5".
    math
        Whose ``exp`` and ``log`` to use: "platform" (the default), "x86" or "portable".
    jars
        The jars of plug-in schemes.

    Examples
    --------
    >>> import wekabridge as wb
    >>> wb.WekaFilter("Center").fit_transform([[1], [2], [6]]).tolist()
    [[-2.0], [-1.0], [3.0]]
    """


def _shaped_like(X: Any, filtered: Dataset) -> Any:
    is_numeric = all(attribute.kind == "numeric" for attribute in filtered.attributes)
    if is_numeric and (filtered.is_sparse or not isinstance(X, pd.DataFrame)):
        return filtered.values
    # A frame would give the rows' weights a column, and its header would name a class.
    frame = to_frame(filtered.derive(weights=np.ones(len(filtered))))
    frame.attrs = {}
    return frame.set_axis(X.index) if isinstance(X, pd.DataFrame) else frame
