"""What a stability study found."""

from collections import Counter
from dataclasses import asdict, dataclass, field
from decimal import Decimal
from functools import cached_property

import numpy as np

from wekabridge.diff import Comparison
from wekabridge.numerics import Floats
from wekabridge.results import DataFacts
from wekabridge.results.tabular import DataFrame, Tabular, frame
from wekabridge.specs import EngineName
from wekabridge.studies.engine_choice import engines_used
from wekabridge.studies.paired_test import PairedDifference, corrected_difference
from wekabridge.studies.stability import statistics
from wekabridge.studies.stability.design import Design, Outcome


@dataclass(frozen=True, eq=False)
class Stability(Tabular):
    """How one configuration did over many splits.

    Attributes
    ----------
    splits
        Each split's ``seed``, ``selected`` attributes, ``accuracy`` and ``confusion``.
    measures, spreads
        Accuracy, sensitivity and specificity by split, and their mean, deviation and percentiles.
    positive
        The class of sensitivity and specificity, or None if they are means over the classes.
    attribute_shares, subset_counts, stability_index
        How often each attribute and each subset was selected, and how steady that choice is.
    gain
        What selection adds to accuracy, with its 95% interval and p-value.
    claim, claim_share
        The published percentage, if one was given, and the fraction of splits that reach it.
    confirmations, agree
        A :class:`Comparison` with WEKA for each confirmed seed, and whether they all agree.
    design, data
        The settings, and the data's ``name``, ``rows`` and ``notes``.
    seconds
        How long the splits took.
    """

    design: Design = field(repr=False)
    splits: tuple[Outcome, ...] = field(repr=False)
    positive: str | None
    claim: Decimal | None
    confirmations: dict[int, Comparison] = field(repr=False)
    seconds: float
    data: DataFacts = field(repr=False)

    @property
    def notes(self) -> tuple[str, ...]:
        return self.data.notes

    @property
    def engines(self) -> tuple[EngineName, ...]:
        """The engines that ran the splits. A resumed study may have had both."""
        return engines_used(self.splits)

    @cached_property
    def measures(self) -> dict[str, Floats]:
        """Each split's accuracy, sensitivity, specificity and accuracy with all attributes."""
        cells = np.array([split.confusion for split in self.splits])
        hits, actual, predicted = np.einsum("sii->si", cells), cells.sum(2), cells.sum(1)
        others = actual.sum(1, keepdims=True) - actual
        return {
            "accuracy": np.array([split.accuracy for split in self.splits]),
            "sensitivity": self._rate(hits, actual),
            "specificity": self._rate(others - (predicted - hits), others * (actual > 0)),
            "accuracy_all": np.array([split.accuracy_all for split in self.splits]),
        }

    def _rate(self, part: Floats, whole: Floats) -> Floats:
        rates = np.ma.divide(part, whole)
        if self.positive is not None:
            rates = rates[:, [self.design.data.labels.index(self.positive)]]
        return np.asarray(rates.mean(axis=1).filled(np.nan))

    @property
    def spreads(self) -> dict[str, statistics.Spread]:
        return {name: statistics.Spread.of(values) for name, values in self.measures.items()}

    @property
    def attribute_shares(self) -> dict[str, float]:
        """The fraction of splits that select each attribute, in the data's order.

        Attributes that a filter or a transformation made come last.
        """
        counts = Counter(name for split in self.splits for name in split.selected)
        names = (self.design.data.names[index] for index in self.design.data.predictors)
        return {name: counts[name] / len(self.splits) for name in (*names, *counts)}

    @property
    def subset_counts(self) -> dict[tuple[str, ...], int]:
        """The number of splits that select each subset, the commonest first."""
        return dict(Counter(split.selected for split in self.splits).most_common())

    @property
    def stability_index(self) -> float:
        """NaN where the choice was not among the data's own attributes, so chance is unknown."""
        shares = np.array(list(self.attribute_shares.values()))
        if self.design.pipeline.filters or len(shares) != len(self.design.data.predictors):
            return np.nan
        return statistics.stability_index(shares, len(self.splits))

    @property
    def gain(self) -> PairedDifference:
        """Accuracy with the selected attributes, less accuracy with all, on the same splits."""
        train, test = self.design.data.split_rows(self.design.train_percent)
        differences = self.measures["accuracy"] - self.measures["accuracy_all"]
        return corrected_difference(differences, len(test) / len(train))

    def reaching(self, claim: str | float | Decimal) -> int:
        """Count the splits that reach a percentage. A string keeps its trailing zeros."""
        printed = statistics.parse_claim(str(claim))
        return sum(statistics.reaches(split.accuracy, printed) for split in self.splits)

    @property
    def claim_share(self) -> float | None:
        return None if self.claim is None else self.reaching(self.claim) / len(self.splits)

    @property
    def agree(self) -> bool | None:
        """Whether WEKA gave the same bits on the splits that it reran, or None if it ran none."""
        return all(self.confirmations.values()) if self.confirmations else None

    def to_frame(self) -> DataFrame:
        """Return a row for each split."""
        seeds, subsets = zip(*((split.seed, split.selected) for split in self.splits), strict=True)
        return frame({"seed": seeds, **self.measures, "selected": subsets}).set_index("seed")

    def _tables(self) -> dict[str, DataFrame]:
        spreads = {name: asdict(spread) for name, spread in self.spreads.items()}
        claimed = "" if self.claim is None else f": {self.claim_share:.1%} reach {self.claim}%"
        return {
            f"{len(self.splits):,} splits{claimed}": frame(spreads).T,
            "Selected less all attributes": frame([asdict(self.gain)], index=["accuracy"]),
            f"Stability index {self.stability_index:.3f}": frame({"share": self.attribute_shares}),
        }
