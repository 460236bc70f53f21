from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from wekabridge.algorithms.preparation import Preparation
from wekabridge.numerics import Floats
from wekabridge.numerics.java_text import double_text, fixed
from wekabridge.results import Parameters
from wekabridge.results.json_values import Field
from wekabridge_arff import Attribute, Dataset

#: The most that ``fixed`` can give the largest double.
_MOST_DECIMALS = 90


@dataclass(frozen=True, eq=False)
class LogisticParameters(Parameters):
    """``coefficients`` has a row for each class but the last, with its intercept first.

    The rest is for printing. ``odds_ratios`` is stored because its digits depend on the math.
    """

    preparation: Preparation
    coefficients: Floats
    odds_ratios: Floats
    ridge: float
    decimals: int

    @classmethod
    def from_json(cls, field: Field, attributes: Sequence[Attribute], target: Attribute) -> Self:
        preparation = Preparation.from_json(field["preparation"], attributes)
        classes, width = len(target.labels) - 1, len(preparation.outputs(attributes))
        if not field["decimals"].number().is_integer():
            field["decimals"].refuse("must be a whole number")
        return cls(
            preparation,
            field["coefficients"].matrix(classes, width + 1),
            field["odds_ratios"].matrix(classes, width),
            field["ridge"].number(),
            int(field["decimals"].number()),
        )

    def text(self, header: Dataset) -> str:
        return self.printed(header.attributes[:-1], header.labels)

    def printed(self, attributes: Sequence[Attribute], labels: Sequence[str]) -> str:
        names = [attribute.name for attribute in self.preparation.outputs(attributes)]
        decimals = int(np.clip(self.decimals, 0, _MOST_DECIMALS))
        intercepts, *slopes = (
            [fixed(value, decimals) for value in line] for line in self.coefficients.T.tolist()
        )
        odds = [
            [double_text(value) if value > 1e10 else fixed(value, decimals) for value in line]
            for line in self.odds_ratios.T.tolist()
        ]
        # WEKA leaves the intercepts out of the width, and cuts off those that exceed it.
        cells = ("Class", *labels[:-1], *(cell for line in (*slopes, *odds) for cell in line))
        name_width, width = (2 + max(map(len, texts)) for texts in (["Intercept", *names], cells))

        def line(name: str, cells: Sequence[str]) -> str:
            return name.ljust(name_width) + "".join(cell[:width].rjust(width) for cell in cells)

        rule = "=" * (name_width + len(intercepts) * width)
        heading = line("", ["Class"]), line("Variable", labels[:-1]), rule
        return "\n".join(
            [
                f"Logistic Regression with ridge parameter of {double_text(self.ridge)}",
                "Coefficients...",
                *heading,
                *map(line, names, slopes),
                line("Intercept", intercepts),
                "\n\nOdds Ratios...",
                *heading,
                *map(line, names, odds),
                "",
            ]
        )
