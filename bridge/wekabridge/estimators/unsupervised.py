"""What WEKA's filters and clusterers share: data that may have no class."""

from typing import Any

import numpy as np
import pandas as pd

from wekabridge.api.inputs import wants_text
from wekabridge.engines.weka import WekaEngine
from wekabridge.estimators.base import SchemeEstimator
from wekabridge.estimators.features import checked, encode, feature_names
from wekabridge.estimators.targets import encode_weights
from wekabridge.specs import exact_math
from wekabridge_arff import Dataset
from wekabridge_arff.recode import as_text, columns


class WithoutTarget(SchemeEstimator):
    """An estimator that needs no ``y``."""

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = False
        return tags

    def _ask(self, task: str, *arguments: object) -> Any:
        jars = self._engine_options()["jars"]
        return WekaEngine(math=exact_math(self.math), jars=jars).ask(task, *arguments)

    def _unlabelled(self, X: Any, sample_weight: Any) -> Dataset:
        """Encode a checked ``X`` for fitting."""
        attributes, values = encode(X, feature_names(self))
        weights = encode_weights(sample_weight, values.shape[0])
        return Dataset.unchecked(attributes, values[:, :-1], weights)

    def _with_text(self, X: Any, data: Dataset) -> Dataset:
        """For a scheme that counts words, a frame's columns of text are strings, not labels."""
        if not (isinstance(X, pd.DataFrame) and wants_text([self._scheme()])):
            return data
        texts = [
            index
            for index, dtype in enumerate(X.dtypes)
            if pd.api.types.is_string_dtype(dtype) and data.attributes[index].kind == "nominal"
        ]
        return data.with_columns(dict(zip(texts, map(as_text, columns(data, texts)), strict=True)))

    def _like(self, header: Dataset, X: Any) -> Dataset:
        """Encode further rows as in fitting. Any class is missing."""
        width = self.n_features_in_
        X = checked(self, X, reset=False)
        attributes, values = encode(X, header.names[:width], header.attributes[:width])
        attributes += header.attributes[width:]
        values = values[:, : len(attributes)]
        return Dataset.unchecked(attributes, values, np.ones(values.shape[0]))
