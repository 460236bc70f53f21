from dataclasses import dataclass
from typing import Any, Self

from wekabridge.algorithms.cfs.spec import CfsSubsetEvalSpec
from wekabridge.estimators.native_selectors import SubsetSelector
from wekabridge.estimators.settings import parameters_from, parse_spec, spec_from
from wekabridge.specs import EngineName, Math


@dataclass(eq=False, repr=False, kw_only=True)
class CfsSubsetEval(SubsetSelector):
    """WEKA's CfsSubsetEval: columns that go with the class, and not with each other.

    Parameters
    ----------
    search, direction, patience
        As in :class:`WrapperSelector`.
    locally_predictive
        After the search, add each column that goes with the class at least as well as with any
        selected column (off with ``-L``).
    missing_separate
        Count missing as a value of its own (``-M``).
    numeric_class
        Whether ``y`` is a measurement and not a label. By default it is if it has fractions.
    engine, math, n_jobs
        As in :class:`ZeroR`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> X, y = [[0, 1], [1, 1], [0, 2], [1, 2]] * 5, ["no", "no", "yes", "yes"] * 5
    >>> wb.CfsSubsetEval().fit(X, y).get_support().tolist()
    [False, True]
    """

    locally_predictive: bool = True
    missing_separate: bool = False
    numeric_class: bool | None = None
    engine: EngineName = "native"
    math: Math | None = None
    n_jobs: int | None = None

    @classmethod
    def from_options(cls, evaluator: str, search: str = "BestFirst", **parameters: Any) -> Self:
        """Make the selector from WEKA's option strings for CfsSubsetEval and its search."""
        own = parameters_from(cls, parse_spec(CfsSubsetEvalSpec, evaluator))
        return cls(**own | cls._search_parameters(search) | parameters)

    def to_options(self) -> tuple[str, str]:
        evaluator = spec_from(CfsSubsetEvalSpec, vars(self))
        return str(evaluator.to_scheme()), str(self._search().to_scheme())
