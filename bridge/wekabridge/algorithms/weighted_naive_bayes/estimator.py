"""Kharya and Soni's weighted Naive Bayes."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from wekabridge.algorithms.weighted_naive_bayes.expert import Entry, make_entry
from wekabridge.algorithms.weighted_naive_bayes.expert_file import read_entries
from wekabridge.algorithms.weighted_naive_bayes.spec import WeightedNaiveBayesSpec
from wekabridge.errors import SpecError
from wekabridge.estimators.classifiers import NativeClassifier
from wekabridge.estimators.settings import parse_spec, plain
from wekabridge.results import Model
from wekabridge.specs import Scheme
from wekabridge_arff import Dataset
from wekabridge_arff.convert.arrays import label_text
from wekabridge_arff.files import FilePath


@dataclass(eq=False, repr=False, kw_only=True)
class WeightedNaiveBayes(NativeClassifier):
    """Naive Bayes in which a training row weighs the mean of its values' weights.

    Parameters
    ----------
    weights
        An expert's weights from 1 to 10: a table's file (``-W``), or a mapping such as
        ``{"size": {"1 to 3": 2, "4 to 10": 9}}``. An array's columns are named x0, x1 and so on.
        By default the weights come from the training rows.
    normal
        Model numeric attributes by normal distributions, and cut them only to weigh them (``-N``).
    unsmoothed
        Start the counts from 0, as the paper does (``-U``). This needs the native engine.
    engine, math, n_jobs
        As in :class:`ZeroR`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> X, y = [[1], [2], [8], [9]], ["low", "low", "high", "high"]
    >>> model = wb.WeightedNaiveBayes({"x0": {"1 to 5": 2, "6 to 10": 9}})
    >>> model.fit(X, y).predict([[1.5], [8.5]]).tolist()
    ['low', 'high']
    """

    spec_type = WeightedNaiveBayesSpec
    why_weights_are_not_repeats = "WEKA's discretisation counts rows"

    weights: FilePath | Mapping[str, Mapping[Any, float]] | None = field(
        default=None, kw_only=False
    )
    normal: bool = False
    unsmoothed: bool = False

    @classmethod
    def from_options(cls, options: str, **parameters: Any) -> Self:
        """Make the estimator from an option string, such as "WeightedNaiveBayes -W table.csv"."""
        spec = parse_spec(WeightedNaiveBayesSpec, options)
        weights: dict[str, dict[str, float]] = {}
        for entry in spec.table:
            if entry.value in weights.setdefault(entry.attribute, {}):
                raise entry.fault("this value already has a weight.")
            weights[entry.attribute][entry.value] = entry.weight
        settings: dict[str, Any] = {
            "weights": weights or None,
            "normal": spec.normal,
            "unsmoothed": spec.unsmoothed,
        }
        return cls(**settings | parameters)

    def _scheme(self) -> Scheme:
        return self._spec().to_scheme()

    def _train(self, data: Dataset) -> Model:
        # An option string has no line numbers to name a wrong entry by.
        self._spec().check(data)
        return super()._train(data)

    def _spec(self) -> WeightedNaiveBayesSpec:
        return WeightedNaiveBayesSpec(
            table=_entries(self.weights),
            normal=plain("normal", self.normal, bool),
            unsmoothed=plain("unsmoothed", self.unsmoothed, bool),
        )


def _is_filled(given: object) -> bool:
    return isinstance(given, Mapping) and len(given) > 0


def _entries(weights: Any) -> tuple[Entry, ...]:
    if weights is None:
        return ()
    if isinstance(weights, str | os.PathLike):
        return read_entries(os.fspath(weights))
    if _is_filled(weights) and all(map(_is_filled, weights.values())):
        return tuple(
            make_entry(str(name), str(label_text(value)), str(weight))
            for name, by_value in weights.items()
            for value, weight in by_value.items()
        )
    raise SpecError(
        "weights must be None, a file, or a mapping from each attribute to its values' weights, "
        "such as {'size': {'1 to 3': 2, '4 to 10': 9}}."
    )
