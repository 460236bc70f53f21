"""Seeded data of many shapes."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

import wekabridge as wb

LABELS = ("low", "mid", "very high", "potter's")
# Beyond these, attributes are noise, so that a search on wide data ends after a few steps.
INFORMATIVE = 6


@dataclass(frozen=True)
class Shape:
    rows: int
    attributes: int
    classes: int = 2
    nominal: int = 0
    missing: float = 0.0
    decimals: int = 3
    numeric_class: bool = False

    def make(self, scale: int) -> wb.Dataset:
        random = np.random.default_rng(self.rows + self.attributes)
        classes = random.integers(0, self.classes, self.rows * scale)
        centres = random.normal(scale=0.6, size=(self.classes, self.attributes))
        centres[:, random.permutation(self.attributes)[INFORMATIVE:]] = 0
        values = random.normal(centres[classes]).round(self.decimals)
        values[:, : self.nominal] = np.floor(values[:, : self.nominal] + 2).clip(0, 3)
        slopes = centres[0] - centres[1]
        amounts = (values @ slopes + np.sin(values @ centres[0]) + classes).round(3)
        values[random.random(values.shape) < self.missing] = np.nan
        attributes = [
            wb.Attribute(f"a{index}", *(("nominal", LABELS) if index < self.nominal else ()))
            for index in range(self.attributes)
        ]
        if self.numeric_class:
            return wb.Dataset([*attributes, wb.Attribute("y")], np.column_stack([values, amounts]))
        target = wb.Attribute("class", "nominal", tuple(f"c{n}" for n in range(self.classes)))
        return wb.Dataset([*attributes, target], np.column_stack([values, classes]))

    def describe(self, scale: int) -> str:
        notes = [f"{self.rows * scale:,} x {self.attributes}"]
        notes += [f"{self.nominal} nominal"] * bool(self.nominal)
        notes += [f"{self.classes} classes"] * (self.classes > 2)
        notes += [f"{self.missing:.0%} missing"] * bool(self.missing)
        notes += ["regression"] * self.numeric_class
        return ", ".join(notes)


@dataclass(frozen=True)
class Words:
    """Sparse counts of words in documents, as StringToWordVector gives them."""

    rows: int
    attributes: int

    def make(self, scale: int) -> wb.Dataset:
        random, rows = np.random.default_rng(self.rows), self.rows * scale
        counts = sparse.random_array((rows, self.attributes), density=0.005, rng=random)
        counts.data = np.ceil(counts.data * 5)
        classes = sparse.coo_array(random.integers(0, 2, (rows, 1)))
        attributes = [wb.Attribute(f"word {index}") for index in range(self.attributes)]
        target = wb.Attribute("class", "nominal", ("c0", "c1"))
        return wb.Dataset([*attributes, target], sparse.hstack([counts, classes], format="csr"))

    def describe(self, scale: int) -> str:
        return f"{self.rows * scale:,} x {self.attributes}, sparse"


@dataclass(frozen=True)
class Paper:
    """The training group of the paper's 80-20 split."""

    seed: int = 1

    def make(self, scale: int) -> wb.Dataset:
        train, _ = wb.load_wisconsin().drop_missing().split(80, seed=self.seed)
        return train.take(np.tile(np.arange(len(train)), scale))

    def describe(self, scale: int) -> str:
        return "the paper's" + f", seed {self.seed}" * (self.seed > 1) + f" x {scale}" * (scale > 1)
