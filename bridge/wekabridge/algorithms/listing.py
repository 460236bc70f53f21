"""A scheme with all its options, as WEKA lists them in the text of a model that holds it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from wekabridge.algorithms.catalogue import find
from wekabridge.numerics.java_text import double_text
from wekabridge.results import Parameters
from wekabridge.specs import Scheme
from wekabridge.specs.filters import FilterSpec
from wekabridge_arff import Dataset
from wekabridge_arff.numbers import parse_java_double

_CHECKS = "-output-debug-info -do-not-check-capabilities"
_COMMON = f"{_CHECKS} -num-decimal-places?2 -batch-size?100"
_FOUR_PLACES = f"{_CHECKS} -num-decimal-places=4 -batch-size?100"
_BAGS = "-P=100 -O -store-out-of-bag-predictions"
_RANDOM_TREE = "-K=0 -M=1.0 -V=0.001 -S=1 -depth?0 -N?0 -U -B"
_RANKING = "-T=-1.7976931348623157E308 -N=-1"

#: Each class's options in WEKA's order. ``-C=1`` is always listed, ``-C?1`` only with another
#: value, and ``-C`` is a switch. ``--`` stands for the options of the class that -W or -B names.
_ORDERS = {
    "AdaBoostM1": f"-Q -P=100 -resume -S=1 -I=10 -W=DecisionStump {_COMMON} --",
    "AttributeSelectedClassifier": f"-E=CfsSubsetEval -S=BestFirst -W=J48 {_COMMON} --",
    "Bagging": (
        f"{_BAGS} -represent-copies-using-weights -print -S=1 -num-slots=1 -I=10 -W=REPTree "
        f"{_COMMON} --"
    ),
    "DecisionStump": _COMMON,
    "FilteredClassifier": f"-F=supervised.attribute.Discretize -S=1 -W=J48 {_COMMON} --",
    "IBk": f"-K=1 -W=0 -X -E -I -F -A=LinearNNSearch {_COMMON}",
    "J48": (
        f"-L -O -U -S -R -B -A -J -doNotMakeSplitPointActualValue -N=3 -Q=1 -C=0.25 -M=2 {_COMMON}"
    ),
    "LinearRegression": f"-S=0 -C -R=1.0E-8 {_FOUR_PLACES}",
    "Logistic": f"-S -R=1.0E-8 -M=-1 {_FOUR_PLACES}",
    "MultilayerPerceptron": (
        f"-L=0.3 -M=0.2 -N=500 -V=0 -S=0 -E=20 -H=a -B -C -I -R -D -resume {_COMMON}"
    ),
    "NaiveBayes": f"{_COMMON} -K -D -O",
    "NaiveBayesUpdateable": f"{_COMMON} -K -D -O",
    "RandomForest": (
        f"{_BAGS} -print -attribute-importance -I=100 -num-slots=1 -do-not-check-capabilities "
        f"{_RANDOM_TREE} -output-debug-info -num-decimal-places?2 -batch-size?100"
    ),
    "RandomTree": f"{_RANDOM_TREE} {_COMMON}",
    "REPTree": f"-M=2 -V=0.001 -N=3 -S=1 -L=-1 -P -I=0.0 -R {_COMMON}",
    "SMO": (
        "-C=1.0 -L=0.001 -P=1.0E-12 -N=0 -M -V=-1 -W=1 -K=PolyKernel -calibrator=Logistic "
        f"{_COMMON}"
    ),
    "ZeroR": _COMMON,
    "CfsSubsetEval": f"-M -L -Z -P=1 -E=1 -D {_CHECKS}",
    "CorrelationAttributeEval": f"-D {_CHECKS}",
    "GainRatioAttributeEval": f"-M {_CHECKS}",
    "InfoGainAttributeEval": f"-M -B {_CHECKS}",
    "SymmetricalUncertAttributeEval": f"-M {_CHECKS}",
    "WrapperSubsetEval": f"-B=ZeroR -F=5 -T=0.01 -R=1 -E=DEFAULT -IRClass? {_CHECKS} --",
    "BestFirst": "-P? -D=1 -N=5",
    "GreedyStepwise": f"-B -C -P? -R {_RANKING} -num-slots=1 -D",
    "Ranker": f"-P? {_RANKING}",
    "LinearNNSearch": "-A=EuclideanDistance -P",
    "EuclideanDistance": "-D -R=first-last",
    "ManhattanDistance": "-D -R=first-last",
    "PolyKernel": "-E=1.0 -L -C=250007 -output-debug-info",
    "RBFKernel": "-C=250007 -G=0.01 -output-debug-info",
}
#: The packages of the classes above that are parts of an algorithm, and so not in the catalogue.
_PACKAGES = {
    "LinearNNSearch": "weka.core.neighboursearch",
    "EuclideanDistance": "weka.core",
    "ManhattanDistance": "weka.core",
    "PolyKernel": "weka.classifiers.functions.supportVector",
    "RBFKernel": "weka.classifiers.functions.supportVector",
}
#: These have no -batch-size of their own, and set and list that of the classifier inside.
_SHARING_BATCH_SIZE = ("AttributeSelectedClassifier", "Bagging", "FilteredClassifier")


class _Option(NamedTuple):
    flag: str
    mark: str
    default: str

    @property
    def names_a_class(self) -> bool:
        return self.default in _ORDERS or self.default.endswith("Discretize")


def listed(scheme: Scheme, changed: Mapping[str, object] | None = None) -> Scheme:
    """Return a scheme that its spec has accepted, in full.

    ``changed`` has new values by flag, or None to leave one as it is.
    """
    name, algorithm = scheme.short_name, find(scheme)
    changed = {flag: value for flag, value in (changed or {}).items() if value is not None}
    if algorithm and algorithm.role == "filter":
        return _listed_filter(algorithm.spec.from_scheme(scheme), scheme, changed)
    if name not in _ORDERS or not (algorithm or name in _PACKAGES):
        return scheme
    given = dict(pairwise((*scheme.own_options, ""))) | dict(changed)
    package = algorithm.spec.class_name.rpartition(".")[0] if algorithm else _PACKAGES[name]
    return Scheme(f"{package}.{name}", tuple(_words(scheme, given)))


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


def _words(scheme: Scheme, given: Mapping[str, object]) -> Iterator[str]:
    options, passed_on = _options(scheme), tuple[str, ...]()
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


def _options(scheme: Scheme) -> list[_Option]:
    options = [
        _Option(*word.partition("?" if "?" in word else "="))
        for word in _ORDERS[scheme.short_name].split()
    ]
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
