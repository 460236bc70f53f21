"""How the members did on the training rows that they did not draw."""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from wekabridge.numerics.arithmetic import quietly
from wekabridge.numerics.java_text import aligned
from wekabridge.results.json_values import Field


@dataclass(frozen=True)
class OutOfBag:
    """WEKA's summary. Counts are sums of row weights, and relative errors are percentages.

    ``error`` is the share of wrong predictions, or a numeric class's mean absolute error.
    ``agreement`` is kappa, or the correlation. A numeric class has no rows that are ``correct``
    or ``incorrect``.
    """

    tag = "out_of_bag"

    error: float
    correct: float
    incorrect: float
    agreement: float
    mean_absolute_error: float
    root_mean_squared_error: float
    relative_absolute_error: float
    root_relative_squared_error: float
    unclassified: float
    total: float
    missing_class: float

    @classmethod
    def from_json(cls, field: Field) -> Self:
        return cls(*(field[each.name].number() for each in fields(cls)))

    def text(self, is_nominal: bool) -> str:
        lines = ["", "", "*** Out-of-bag estimates ***", ""]
        if self.total > 0:
            if is_nominal:
                lines.append(self._count("Correctly Classified Instances", self.correct))
                lines.append(self._count("Incorrectly Classified Instances", self.incorrect))
            lines += [
                _line(
                    "Kappa statistic" if is_nominal else "Correlation coefficient", self.agreement
                ),
                _line("Mean absolute error", self.mean_absolute_error),
                _line("Root mean squared error", self.root_mean_squared_error),
                _line("Relative absolute error", self.relative_absolute_error) + " %",
                _line("Root relative squared error", self.root_relative_squared_error) + " %",
            ]
        if self.unclassified > 1e-6:
            lines.append(self._count("UnClassified Instances", self.unclassified))
        lines.append(_line("Total Number of Instances", self.total))
        if self.missing_class > 0:
            lines.append(_line("Ignored Class Unknown Instances".ljust(43), self.missing_class))
        return "\n".join(lines) + "\n"

    def _count(self, name: str, weight: float) -> str:
        with quietly():
            percent = 100 * np.float64(weight) / self.total
        return f"{_line(name, weight)}     {aligned(percent, 12, 4)} %"


def _line(name: str, value: float) -> str:
    return name.ljust(35) + aligned(value, 12, 4)
