from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np

from wekabridge.algorithms.catalogue import parameters_from_json, with_role
from wekabridge.algorithms.headers import class_last, header_text
from wekabridge.algorithms.listing import as_trained, filter_signature, listed, name_and_options
from wekabridge.algorithms.remove.parameters import RemoveParameters
from wekabridge.algorithms.stored_numbers import whole_number
from wekabridge.errors import TrainingError
from wekabridge.results import Parameters
from wekabridge.results.filter_parameters import Batch, FilterParameters
from wekabridge.results.json_values import Field
from wekabridge.specs import Scheme
from wekabridge_arff import Attribute, Dataset


class Recipe(NamedTuple):
    """The two schemes, and the seeds that were drawn for them."""

    filter: Scheme
    filter_seed: int | None
    classifier: Scheme
    classifier_seed: int | None


@dataclass(frozen=True, eq=False)
class FilteredClassifierParameters(Parameters):
    """``class_position`` is where the filter finds the class among the attributes.

    ``header`` is that of the filtered rows, whose predictors ``inner`` reads. Only a model
    that the native engine has just trained knows its ``recipe``, which WEKA's text begins with.
    """

    class_position: int
    filter: FilterParameters
    inner: Parameters
    header: Dataset = field(compare=False)
    recipe: Recipe | None = field(default=None, compare=False)

    @property
    def predicts_in_order(self) -> bool:
        return self.inner.predicts_in_order

    def text(self, header: Dataset) -> str | None:
        if self.recipe is None:
            return self.inner.text(class_last(self.header))
        fitted, classifier = self._as_trained(self.recipe)
        filtered = replace(self.header, relation=header.relation + filter_signature(fitted))
        return (
            f"FilteredClassifier using {name_and_options(classifier)} on data filtered through "
            f"{name_and_options(fitted)}\n\nFiltered Header\n{header_text(filtered)}"
            f"\n\nClassifier Model\n{self.inner.text(class_last(filtered))}"
        )

    def changed_options(self, scheme: Scheme, header: Dataset) -> dict[str, object]:
        assert self.recipe is not None
        return dict(zip(("-F", "-W"), self._as_trained(self.recipe), strict=True))

    def _as_trained(self, recipe: Recipe) -> tuple[Scheme, Scheme]:
        fitted = listed(recipe.filter, {"-S": recipe.filter_seed})
        inner = self.inner, class_last(self.header), recipe.classifier_seed
        return fitted, as_trained(recipe.classifier, *inner)

    def path(self, header: Dataset, values: Sequence[float]) -> list[str] | None:
        given, place = list(header.attributes[:-1]), self.class_position
        given.insert(place, header.class_attribute)
        row = self.filter.convert(given, np.array([[*values[:place], np.nan, *values[place:]]]))[0]
        return self.inner.path(class_last(self.header), row[list(self.header.predictors)].tolist())

    @classmethod
    def from_json(cls, field: Field, attributes: Sequence[Attribute], target: Attribute) -> Self:
        position = whole_number(field["class_position"], len(attributes))
        given = (*attributes[:position], target, *attributes[position:])
        fitted = _filter_from_json(field["filter"], given)
        try:
            no_rows = Batch(given, np.empty((0, len(given))), np.empty(0), position)
            header = with_same_class(fitted.apply(no_rows), target, "It").to_dataset()
        except TrainingError as error:
            field["filter"].refuse(f"does not fit the attributes. {str(error).removesuffix('.')}")
        predictors = [header.attributes[column] for column in header.predictors]
        return cls(
            position, fitted, parameters_from_json(field["inner"], predictors, target), header
        )


def without_removals(
    selected: tuple[int, ...], parameters: Parameters
) -> tuple[tuple[int, ...], Parameters]:
    """Turn any first stages that only remove attributes into a model's choice of input columns."""
    while isinstance(parameters, FilteredClassifierParameters) and isinstance(
        parameters.filter, RemoveParameters
    ):
        position, kept = parameters.class_position, parameters.filter.kept.tolist()
        selected = tuple(selected[each - (each > position)] for each in kept if each != position)
        parameters = parameters.inner
    return selected, parameters


def with_same_class(filtered: Batch, target: Attribute, filter_name: str) -> Batch:
    """Refuse a filter's output unless it has the class that went in."""
    place = filtered.class_index
    if place is None or filtered.attributes[place] != target:
        raise TrainingError(
            f"{filter_name} {'removes' if place is None else 'changes'} the class {target.name!r}, "
            "which a filter before a classifier must leave alone. -R chooses its attributes."
        )
    return filtered


def _filter_from_json(field: Field, attributes: Sequence[Attribute]) -> FilterParameters:
    # A supervised filter stores what its unsupervised twin does.
    stored = {each.folder: each for each in with_role("filter") if not each.spec.is_supervised()}
    algorithm = stored[field["type"].one_of(list(stored))]
    kind: type[FilterParameters] = algorithm.load("parameters", f"{algorithm.name}Parameters")
    return kind.from_json(field, attributes)
