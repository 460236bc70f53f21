"""Settings of WeightedNaiveBayes, which is Kharya and Soni's classifier and no class of WEKA's."""

from dataclasses import dataclass
from itertools import islice
from typing import Self

from wekabridge.algorithms.naive_bayes.spec import NaiveBayesSpec
from wekabridge.algorithms.weighted_naive_bayes.expert import Entry, check_table, make_entry
from wekabridge.algorithms.weighted_naive_bayes.expert_file import read_entries
from wekabridge.errors import SpecError
from wekabridge.specs import Scheme, Spec
from wekabridge_arff import Dataset
from wekabridge_arff.numbers import format_number

_OPERANDS = {"-W": ("FILE",), "-V": ("ATTRIBUTE", "VALUE", "WEIGHT"), "-N": (), "-U": ()}


@dataclass(frozen=True, kw_only=True)
class WeightedNaiveBayesSpec(Spec):
    """``-W FILE`` is read at once and spelt out as ``-V`` entries, so results record its content.

    With no ``table`` the weights come from the training rows. ``normal`` (``-N``) uses the cuts
    for the weights alone, and ``unsmoothed`` (``-U``) starts the counts from 0.
    """

    class_name = "wekabridge.WeightedNaiveBayes"
    attribute_kinds = NaiveBayesSpec.attribute_kinds
    takes_attribute_weights = True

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

    def check(self, data: Dataset) -> None:
        """Refuse a table that does not fit the data, while its line numbers are still known."""
        if self.table:
            check_table(self.table, data)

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
