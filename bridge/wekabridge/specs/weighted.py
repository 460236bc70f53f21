"""Settings of WeightedNaiveBayes, which is Kharya and Soni's classifier and no class of WEKA's."""

from dataclasses import dataclass
from itertools import islice
from typing import Self

from wekabridge.errors import SpecError
from wekabridge.specs.scheme import Scheme
from wekabridge.specs.spec import Spec
from wekabridge.weighting.expert import Entry, check_table, make_entry
from wekabridge.weighting.expert_file import read_entries
from wekabridge_arff import Dataset
from wekabridge_arff.numbers import format_number

_OPERANDS = {"-W": ("FILE",), "-V": ("ATTRIBUTE", "VALUE", "WEIGHT"), "-N": (), "-U": ()}


@dataclass(frozen=True, kw_only=True)
class WeightedSpec(Spec):
    """``-W FILE`` is read at once and spelt out as ``-V`` entries, so results record its content.

    With no ``table`` the weights come from the training rows. ``normal`` (``-N``) uses the cuts
    for the weights alone, and ``unsmoothed`` (``-U``) starts the counts from 0.
    """

    class_name = "wekabridge.WeightedNaiveBayes"

    table: tuple[Entry, ...] = ()
    normal: bool = False
    unsmoothed: bool = False

    @classmethod
    def from_scheme(cls, scheme: Scheme) -> Self:
        given = _given(scheme)
        if given["-W"] and given["-V"]:
            raise SpecError("WeightedNaiveBayes takes a file (-W) or entries (-V), not both.")
        table = tuple(make_entry(name, value, weight) for name, value, weight in given["-V"])
        if given["-W"]:
            table = read_entries(given["-W"][0][0])
        return cls(table=table, normal=bool(given["-N"]), unsmoothed=bool(given["-U"]))

    @classmethod
    def file_named(cls, scheme: Scheme) -> str | None:
        """Return the table that a scheme would read, if it is this classifier's and names one."""
        files = _given(scheme)["-W"] if cls.describes(scheme) else []
        return files[0][0] if files else None

    def checked(self, data: Dataset) -> Self:
        """Refuse a table that does not fit the data, while its line numbers are still known."""
        if self.table:
            check_table(self.table, data)
        return self

    def to_scheme(self) -> Scheme:
        words = [flag for flag, on in (("-N", self.normal), ("-U", self.unsmoothed)) if on]
        for entry in self.table:
            words += ["-V", entry.attribute, entry.value, format_number(entry.weight)]
        return Scheme(self.class_name, tuple(words))


def _given(scheme: Scheme) -> dict[str, list[tuple[str, ...]]]:
    """Return the operands of each use of each option."""
    given: dict[str, list[tuple[str, ...]]] = {flag: [] for flag in _OPERANDS}
    words = iter(scheme.options)
    for flag in words:
        if flag not in _OPERANDS:
            usage = ", ".join(" ".join((known, *names)) for known, names in _OPERANDS.items())
            raise SpecError(f"WeightedNaiveBayes has no option {flag}. It has {usage}.")
        if given[flag] and flag != "-V":
            raise SpecError(f"WeightedNaiveBayes {flag} is given twice.")
        given[flag].append(tuple(islice(words, len(_OPERANDS[flag]))))
        if len(given[flag][-1]) < len(_OPERANDS[flag]):
            raise SpecError(f"WeightedNaiveBayes {flag} expects {' '.join(_OPERANDS[flag])}.")
    return given
