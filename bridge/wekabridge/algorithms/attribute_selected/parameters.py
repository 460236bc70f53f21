from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Self

from wekabridge.algorithms.catalogue import parameters_from_json
from wekabridge.algorithms.headers import header_text
from wekabridge.algorithms.listing import as_trained
from wekabridge.numerics import Ints
from wekabridge.results import Parameters
from wekabridge.results.json_values import Field
from wekabridge.specs import Scheme
from wekabridge_arff import Attribute, Dataset

if TYPE_CHECKING:
    from wekabridge.algorithms.attribute_selected.printing import Report


@dataclass(frozen=True, eq=False)
class AttributeSelectedClassifierParameters(Parameters):
    """``kept`` has the positions, among the attributes given, of those that ``inner`` reads.

    Only a model that the native engine has just trained has the ``report`` of its selection.
    """

    kept: Ints
    inner: Parameters
    report: "Report | None" = field(default=None, compare=False)

    @property
    def predicts_in_order(self) -> bool:
        return self.inner.predicts_in_order

    def text(self, header: Dataset) -> str | None:
        if self.report is None:
            return self.inner.text(self._reduced(header))
        reduced = self.report.reduced(header)
        return (
            f"AttributeSelectedClassifier:\n\n{self.report.text(header)}"
            f"\n\nHeader of reduced data:\n{header_text(reduced)}\n\nClassifier Model\n"
            f"{self.inner.text(replace(self._reduced(header), relation=reduced.relation))}"
        )

    def changed_options(self, scheme: Scheme, header: Dataset) -> dict[str, object]:
        assert self.report is not None
        classifier = as_trained(self.report.spec.classifier, self.inner, self._reduced(header))
        return {"-S": self.report.search_as_run(), "-W": classifier}

    def path(self, header: Dataset, values: Sequence[float]) -> list[str] | None:
        return self.inner.path(self._reduced(header), [values[i] for i in self.kept])

    def _reduced(self, header: Dataset) -> Dataset:
        return header.keep([*self.kept.tolist(), header.class_index])

    @classmethod
    def from_json(cls, field: Field, attributes: Sequence[Attribute], target: Attribute) -> Self:
        kept = field["kept"].indices(len(attributes))
        return cls(
            kept, parameters_from_json(field["inner"], [attributes[i] for i in kept], target)
        )
