import sys
from dataclasses import dataclass
from typing import ClassVar

from wekabridge.errors import SpecError
from wekabridge.specs import Spec, option, range_option


@dataclass(frozen=True, kw_only=True)
class RankerSpec(Spec):
    class_name = "weka.attributeSelection.Ranker"
    listing = "-P? -T=-1.7976931348623157E308 -N=-1"
    cosmetic: ClassVar = {}

    ignored: str = range_option("-P")
    threshold: float = option("-T", -sys.float_info.max)
    count: int = option("-N", -1, expects="an integer")


def check_pairing(evaluator: str, search: str, *, scores_subsets: bool, ranks: bool) -> None:
    """Refuse an evaluator and a search that do not suit each other. ``ranks`` means Ranker."""
    if scores_subsets and ranks:
        raise SpecError(
            f"{evaluator} scores subsets, so it needs a search such as BestFirst or "
            "GreedyStepwise, not Ranker."
        )
    if not scores_subsets and not ranks:
        raise SpecError(
            f"{evaluator} scores single attributes, so it needs the search Ranker, not {search}."
        )
