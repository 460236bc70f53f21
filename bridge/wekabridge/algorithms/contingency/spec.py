from dataclasses import dataclass
from typing import ClassVar

from wekabridge.specs import Spec, option


@dataclass(frozen=True, kw_only=True)
class ContingencySpec(Spec):
    """The settings of an evaluator that counts rows by their value and their class."""

    takes_row_weights = False
    cosmetic: ClassVar = {"-output-debug-info": 0, "-do-not-check-capabilities": 0}

    missing_separate: bool = option("-M", False)
