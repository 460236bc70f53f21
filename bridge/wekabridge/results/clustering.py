"""The clusters that a clusterer found."""

from dataclasses import dataclass, field

import numpy as np

from wekabridge.numerics import Ints
from wekabridge.results.provenance import Provenance
from wekabridge.results.tabular import DataFrame, Tabular, frame
from wekabridge_arff import Attribute, Dataset
from wekabridge_arff.matrix import append_column

#: The assignment of a row that the clusterer put in no cluster.
NO_CLUSTER = -1


@dataclass(frozen=True, eq=False)
class ClassesToClusters:
    """How clusters line up with a class that the clusterer did not see.

    ``counts`` is labels by clusters. ``classes`` has the label that WEKA gives each cluster, or
    None. Each label goes to one cluster at most, so that the fewest rows are ``incorrect``.
    """

    labels: tuple[str, ...]
    counts: Ints
    classes: tuple[str | None, ...]

    @property
    def incorrect(self) -> int:
        right = [
            self.counts[self.labels.index(label), cluster]
            for cluster, label in enumerate(self.classes)
            if label is not None
        ]
        return int(self.counts.sum() - np.sum(right))


@dataclass(frozen=True, eq=False)
class Clustering(Tabular):
    """What the Cluster tab reports.

    ``model`` is WEKA's text of the clusterer built on all the data, and ``evaluation`` its text
    of the tested rows. ``rows`` numbers those from 0, and ``assignments`` has each one's cluster,
    or -1 for none. After a percentage split they come from a second clusterer, ``split_model``.
    ``log_likelihood`` is None unless the clusterer estimates densities.
    """

    model: str = field(repr=False)
    evaluation: str = field(repr=False)
    sizes: tuple[int, ...]
    rows: Ints = field(repr=False)
    assignments: Ints = field(repr=False)
    log_likelihood: float | None
    classes_to_clusters: ClassesToClusters | None = field(repr=False)
    ignored: tuple[str, ...]
    split_model: str | None = field(repr=False)
    seconds: float
    provenance: Provenance = field(repr=False)

    @property
    def notes(self) -> tuple[str, ...]:
        return self.provenance.notes

    def __str__(self) -> str:
        texts = (self.model, self.split_model, self.evaluation)
        return "\n\n".join(text.strip("\n") for text in texts if text)

    def added_to(self, tested: Dataset) -> Dataset:
        """Return the tested rows of a data set, with their cluster as a last, nominal attribute."""
        name, rows = "cluster", tested.take(self.rows)
        while name in rows.names:
            name += "_"
        labels = tuple(f"cluster{number}" for number in range(len(self.sizes)))
        cells = np.where(self.assignments == NO_CLUSTER, np.nan, self.assignments)
        attributes = (*rows.attributes, Attribute(name, "nominal", labels))
        return Dataset(attributes, append_column(rows.values, cells), rows.weights, rows.relation)

    def to_frame(self) -> DataFrame:
        """Return each tested row's cluster, indexed by its row in the data."""
        return frame({"cluster": self.assignments}, index=self.rows).rename_axis("row")
