"""A scheme with all its options, as WEKA lists them in the text of a model that holds it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from wekabridge.algorithms.catalogue import ALGORITHMS, find
from wekabridge.numerics.java_text import double_text
from wekabridge.results import Parameters
from wekabridge.specs import Scheme
from wekabridge.specs.filters import FilterSpec
from wekabridge_arff import Dataset
from wekabridge_arff.numbers import parse_java_double

_KERNELS = "weka.classifiers.functions.supportVector"
#: The package and the ``Spec.listing`` of the classes that are only parts of an algorithm.
_PARTS = {
    "LinearNNSearch": ("weka.core.neighboursearch", "-A=EuclideanDistance -P"),
    "EuclideanDistance": ("weka.core", "-D -R=first-last"),
    "ManhattanDistance": ("weka.core", "-D -R=first-last"),
    "PolyKernel": (_KERNELS, "-E=1.0 -L -C=250007 -output-debug-info"),
    "RBFKernel": (_KERNELS, "-C=250007 -G=0.01 -output-debug-info"),
}
#: These have no -batch-size of their own, and set and list that of the classifier inside.
_SHARING_BATCH_SIZE = ("AttributeSelectedClassifier", "Bagging", "FilteredClassifier")


class _Option(NamedTuple):
    flag: str
    mark: str
    default: str

    @property
    def names_a_class(self) -> bool:
        return self.default.rpartition(".")[2] in (*_PARTS, *(each.name for each in ALGORITHMS))


def listed(scheme: Scheme, changed: Mapping[str, object] | None = None) -> Scheme:
    """Return a scheme that its spec has accepted, in full.

    ``changed`` has new values by flag, or None to leave one as it is.
    """
    name, algorithm = scheme.short_name, find(scheme)
    changed = {flag: value for flag, value in (changed or {}).items() if value is not None}
    if algorithm and algorithm.role == "filter":
        return _listed_filter(algorithm.spec.from_scheme(scheme), scheme, changed)
    package, listing = _PARTS.get(name, ("", ""))
    if algorithm:
        package, listing = algorithm.spec.class_name.rpartition(".")[0], algorithm.spec.listing
    if not listing:
        return scheme
    given = dict(pairwise((*scheme.own_options, ""))) | dict(changed)
    return Scheme(f"{package}.{name}", tuple(_words(scheme, listing, given)))


def as_trained(
    scheme: Scheme, parameters: Parameters, header: Dataset, seed: int | None = None
) -> Scheme:
    """Return a classifier as training leaves it in WEKA, with any ``seed`` that it was given."""
    # A perceptron passes over a negative seed.
    is_seeded = seed is not None and (seed >= 0 or scheme.short_name != "MultilayerPerceptron")
    changed = {"-S": seed if is_seeded else None}
    if changed_options := getattr(parameters, "changed_options", None):
        changed |= changed_options(scheme, header)
    return listed(scheme, changed)


def name_and_options(scheme: Scheme) -> str:
    """WEKA puts a space after the name even if no option follows."""
    return f"{scheme}{'' if scheme.options else ' '}"


def filter_signature(scheme: Scheme) -> str:
    """Return what a listed filter adds to the name of a relation."""
    return f"-{scheme.name}{''.join(scheme.options)}"


def _listed_filter(spec: FilterSpec, scheme: Scheme, changed: Mapping[str, object]) -> Scheme:
    own = spec.listed_options()
    words = [changed.get(str(before), word) for before, word in pairwise(["", *own])]
    words += [flag for flag in spec.cosmetic if flag in scheme.options]
    texts = (double_text(word) if isinstance(word, float) else str(word) for word in words)
    return Scheme(spec.class_name, tuple(texts))


def _words(scheme: Scheme, listing: str, given: Mapping[str, object]) -> Iterator[str]:
    options, passed_on = _options(scheme, listing), tuple[str, ...]()
    is_wrapper = scheme.short_name == "WrapperSubsetEval"
    base_flag = "" if options[-1].flag != "--" else "-B" if is_wrapper else "-W"
    for option in options:
        flag, value = option.flag, given.get(option.flag, option.default)
        if flag == "--":
            yield from (flag, *passed_on) if passed_on or is_wrapper else ()
        elif not option.mark:
            yield from [flag] * (flag in given)
        elif flag == base_flag:
            shares_size = scheme.short_name in _SHARING_BATCH_SIZE
            size = given.get("-batch-size") if shares_size else None
            named = scheme.base(flag, option.default)
            base = value if isinstance(value, Scheme) else listed(named, {"-batch-size": size})
            if shares_size:
                given = {**given, "-batch-size": base.value_of("-batch-size", "100")}
            passed_on = base.options
            yield from (flag, base.name)
        elif flag in given and value == "":
            yield flag
        elif (text := _spelt(option, value)) != option.default or option.mark == "=":
            yield from (flag, text)


def _options(scheme: Scheme, listing: str) -> list[_Option]:
    options = [_Option(*word.partition("?" if "?" in word else "=")) for word in listing.split()]
    if scheme.short_name != "J48":
        return options
    # J48 lists only the options of the pruning that it does.
    holds_out, is_unpruned = "-R" in scheme.options, "-U" in scheme.options
    idle = ("-C",) if holds_out else ("-N", "-Q", "-C") if is_unpruned else ("-N", "-Q")
    return [option for option in options if option.flag not in idle]


def _spelt(option: _Option, value: object) -> str:
    """Return a value as WEKA writes it, judging its type by the default's."""
    text, default = str(value), option.default
    if option.names_a_class:
        return name_and_options(value if isinstance(value, Scheme) else listed(Scheme.parse(text)))
    if option.flag == "-H":
        return ", ".join(size.strip().lstrip("0") or "0" for size in text.split(","))
    if default == "DEFAULT":
        return text.upper()
    # No spec has checked the value of an option that changes no result.
    with suppress(ValueError):
        if "." in default:
            return double_text(parse_java_double(text))
        if default.removeprefix("-").isdecimal() and option.flag != "-batch-size":
            # RandomTree takes a negative depth or number of folds for none.
            return str(max(int(text), 0) if default == "0" and option.mark == "?" else int(text))
    return text
