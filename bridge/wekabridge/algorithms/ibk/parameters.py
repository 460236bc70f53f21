from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from wekabridge.numerics import Floats
from wekabridge.results import Parameters
from wekabridge.results.json_values import Field
from wekabridge_arff import Attribute, Dataset

#: Each weighting, and what WEKA prints for it.
WEIGHTINGS = {
    "equal": "",
    "inverse": "inverse-distance-weighted ",
    "similarity": "similarity-weighted ",
}


@dataclass(frozen=True, eq=False)
class IBkParameters(Parameters):
    """The training rows, and how to compare a row with them.

    ``lows`` and ``highs`` are the ranges that each call starts from: 0 unless the attribute is
    numeric, and infinity and its negative where no value is known.
    """

    neighbours: int
    weighting: str
    distance: str
    normalize: bool
    window: int
    lows: Floats
    highs: Floats
    rows: Floats
    targets: Floats
    weights: Floats

    @property
    def predicts_in_order(self) -> bool:
        return True

    @property
    def ranges_hold_rows(self) -> bool:
        """Whether no numeric value lies outside its range. Others have a range of 0 to 0."""
        is_outside = (self.rows < self.lows) | (self.rows > self.highs)
        return not is_outside[:, (self.lows != 0) | (self.highs != 0)].any()

    @classmethod
    def from_json(cls, field: Field, attributes: Sequence[Attribute], target: Attribute) -> Self:
        width, count = len(attributes), len(field["rows"].items())
        neighbours, window = field["neighbours"].number(), field["window"].number()
        if not (1 <= neighbours < 2**31 and neighbours.is_integer() and window.is_integer()):
            field.refuse("needs whole numbers for neighbours, from 1, and for window")
        targets = field["targets"]
        parameters = cls(
            int(neighbours),
            field["weighting"].one_of(list(WEIGHTINGS)),
            field["distance"].one_of(["EuclideanDistance", "ManhattanDistance"]),
            field["normalize"].flag(),
            int(window),
            field["lows"].vector(width),
            field["highs"].vector(width),
            field["rows"].matrix(count, width) if count else np.empty((0, width)),
            targets.indices(len(target.labels), count).astype(np.float64)
            if target.labels
            else targets.vector(count),
            field["weights"].vector(count),
        )
        if not parameters.ranges_hold_rows:
            field["rows"].refuse("has a value outside of lows and highs")
        return parameters

    def text(self, header: Dataset) -> str:
        if not len(self.rows):
            return "Warning: no training instances - ZeroR model used."
        window = f"using a maximum of {self.window} (windowed) training instances\n"
        return (
            f"IB1 instance-based classifier\nusing {self.neighbours} {WEIGHTINGS[self.weighting]}"
            f"nearest neighbour(s) for classification\n{window if self.window else ''}"
        )
