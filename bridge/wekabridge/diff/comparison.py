"""The outcome of comparing two runs."""

from dataclasses import dataclass
from typing import TypeAlias

from wekabridge.diff.rows import DifferingRows
from wekabridge.diff.tally import Check, Difference
from wekabridge.results import Evaluation, Regression, Selection
from wekabridge.results.tabular import DataFrame, Tabular, frame

#: Selection by fold gives a selection for each.
Run: TypeAlias = Evaluation | Regression | Selection | tuple[Selection, ...]

_ROWS_IN_MESSAGE = 5


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Tabular):
    """WEKA's run against a candidate's. It is true if they agree.

    Attributes
    ----------
    agree, verdict
        Whether every compared value is the same, and a sentence that says so.
    first_difference
        The ``stage``, the place (``where``) and both values of the first difference, or None.
    checks
        For each stage, how many values were ``compared`` and how many are ``differing``. They
        follow the order of computation, so the first difference is the cause.
    reference, candidate
        The two results. One is None if its run failed, and an estimator has none.
    rows
        For a nominal class, the tested rows that differ, the worst first.
    candidate_name, tolerance
        "native" and None, or an estimator's name and how far its numbers may differ.
    notes
        Sentences on anything in the data that looks like a slip.
    """

    checks: tuple[Check, ...]
    reference: Run | None
    candidate: Run | None
    rows: DifferingRows | None = None
    candidate_name: str = "native"
    tolerance: float | None = None
    notes: tuple[str, ...] = ()

    @property
    def first_difference(self) -> Difference | None:
        return next((check.first for check in self.checks if check.first), None)

    @property
    def agree(self) -> bool:
        return self.first_difference is None

    @property
    def compared(self) -> int:
        return sum(check.compared for check in self.checks)

    @property
    def verdict(self) -> str:
        both = f"WEKA and {self.candidate_name}"
        standard = "bit for bit" if self.tolerance is None else f"within {self.tolerance:g}"
        if self.first_difference is None:
            return f"{both} agree {standard}, on {self.compared:,} values."
        return f"{both} do not agree {standard}. They part at the {self.first_difference.stage}."

    def evidence(self) -> list[tuple[str, str]]:
        """Return the first difference as labelled lines."""
        first = self.first_difference
        if first is None:
            return []
        lines = [
            ("Where", first.where),
            ("WEKA", str(first.reference)),
            (self.candidate_name, str(first.candidate)),
        ]
        if first.ulps is not None:
            gap = f"{abs(first.reference - first.candidate):.2g}"
            steps = f", or {first.ulps:,} ulp{'s' * (first.ulps != 1)}"
            lines.append(("Distance", gap + steps * (self.tolerance is None)))
        return lines

    def assert_agree(self) -> None:
        """Raise an AssertionError that says where the runs part, if they do."""
        __tracebackhide__ = True
        if not self.agree:
            raise AssertionError(str(self))

    def __bool__(self) -> bool:
        # Otherwise `assert wb.diff(...)` would always pass.
        return self.agree

    def __repr__(self) -> str:
        return f"<Comparison: {self.verdict}>"

    def __str__(self) -> str:
        lines = [self.verdict, *(f"  {name}: {value}" for name, value in self.evidence())]
        if self.rows:
            lines.append(str(self.rows))
            lines += [
                f"  row {row}: WEKA {expected}, {self.candidate_name} {found}, gap {gap:.3g}"
                for row, expected, found, gap in zip(
                    *self.rows.columns(_ROWS_IN_MESSAGE).values(), strict=True
                )
            ]
        return "\n".join(lines)

    def to_frame(self) -> DataFrame:
        """Return a row for each stage."""
        stages = [
            (check.stage, check.compared, check.differing, check.first.where if check.first else "")
            for check in self.checks
        ]
        return frame(stages, columns=["stage", "compared", "differing", "first"]).set_index("stage")

    def _tables(self) -> dict[str, DataFrame]:
        tables = {self.verdict: self.to_frame()}
        if not self.agree:
            tables["First difference"] = frame({"": dict(self.evidence())})
        if self.rows:
            tables[str(self.rows)] = self.rows.to_frame()
        return tables
