"""What every engine does."""

from typing import Any, Protocol

from wekabridge.numerics import Floats, Ints
from wekabridge.results import Model, Selection
from wekabridge.specs import Mode, Pipeline, Selector
from wekabridge_arff import Dataset


class Engine(Protocol):
    """Runs configurations. Calls may come from several threads.

    A ``detailed`` run also keeps what a comparison needs and other runs need not pay for:
    each fold's model, and traces that the engine must work to recover.
    """

    def select(
        self, data: Dataset, selector: Selector, *, detailed: bool = False, sample: bool = False
    ) -> Selection:
        """With ``sample``, draw the rows by their weights first, as before a classifier."""
        ...

    def training_rows(self, data: Dataset, mode: Mode) -> list[Ints]:
        """Return the rows that each fold would train on, in order."""
        ...

    def evaluate(
        self,
        data: Dataset,
        pipeline: Pipeline,
        mode: Mode,
        *,
        detailed: bool = False,
        costs: Floats | None = None,
    ) -> Any:
        """Return an :class:`Evaluation`, or for a numeric class a :class:`Regression`."""
        ...

    def fit(self, data: Dataset, pipeline: Pipeline) -> Model: ...

    def predict(self, model: Model, data: Dataset) -> Floats:
        """Return rows by classes probabilities, or a numeric class's one column of values."""
        ...
