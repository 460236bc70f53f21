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

    Attributes
    ----------
    model, evaluation
        WEKA's text of the clusterer built on all the data, and its text on the tested rows.
    sizes
        The number of tested rows in each cluster.
    rows, assignments
        The tested rows' positions, from 0, and each one's cluster, or -1 for none.
    log_likelihood
        None, unless the clusterer estimates densities.
    classes_to_clusters
        If it was asked for: the ``counts`` of each label in each cluster, the clusters' ``classes``
        and the number of rows that are ``incorrect``.
    ignored
        The names of the attributes that were hidden from the clusterer.
    split_model
        After a percentage split, WEKA's text of the second clusterer, which assigned the rows.
    seconds
        How long the work took.
    provenance
        How it was made: the engine, math, versions, options and hashes of the data.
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
