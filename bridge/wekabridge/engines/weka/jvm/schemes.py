"""WEKA's objects from option strings, refusing the mistakes that WEKA would pass over."""

import re
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import jpype

from wekabridge.algorithms.catalogue import find
from wekabridge.engines.weka.class_names import CLASSIFIERS, FILTERS, SELECTION, ClassNames
from wekabridge.engines.weka.jvm import hints, runtime
from wekabridge.errors import SpecError
from wekabridge.java.objects import JavaObject, class_name, is_a, java, message_of
from wekabridge.specs import Scheme, join_options
from wekabridge_arff.errors import suggest


@dataclass(frozen=True)
class Role:
    noun: str
    base_class: str
    package: str


CLASSIFIER = Role("classifier", "weka.classifiers.Classifier", CLASSIFIERS)
EVALUATOR = Role("attribute evaluator", "weka.attributeSelection.ASEvaluation", SELECTION)
FILTER = Role("filter", "weka.filters.Filter", FILTERS)
SEARCH = Role("search", "weka.attributeSelection.ASSearch", SELECTION)
CLUSTERER = Role("clusterer", "weka.clusterers.Clusterer", "weka.clusterers.")
ASSOCIATOR = Role("associator", "weka.associations.Associator", "weka.associations.")
_ROLES = (CLASSIFIER, FILTER, EVALUATOR, SEARCH, CLUSTERER, ASSOCIATOR)
_ANY = Role("class", "java.lang.Object", "")

_PRUNED_ON_HELD_OUT_ROWS = ("weka.classifiers.trees.J48", "weka.classifiers.rules.PART")

#: WEKA's look-up of classes keeps its caches in static fields.
_looking_up = threading.RLock()


@cache
def class_names() -> ClassNames:
    return ClassNames(runtime.installation)


def template(scheme: Scheme, role: Role, labels: tuple[str, ...]) -> JavaObject:
    """Return the untrained object for an expanded scheme."""
    with _looking_up:
        made = _new(scheme, role)
        for nested in _nested_schemes(scheme, made):
            # Between namesakes, WEKA chooses by the kind of class that the option takes.
            if len(class_names().matches(nested.name)) == 1:
                template(nested, _ANY, labels)
        _set_options(made, scheme)
        _refuse_ignored_values(made, scheme)
        _refuse_unknown_label(scheme, labels)
        _refuse_broken_pruning(made, scheme)
        return made


def scheme_of(value: JavaObject) -> Scheme:
    """Return an object's class with all its options."""
    words = value.getOptions() if is_a(value, "weka.core.OptionHandler") else ()
    # Some classes pad their options with empty words, but after a flag one may be its value.
    options = (word for before, word in pairwise(("", *words)) if word or before.startswith("-"))
    return Scheme(class_name(value), tuple(options))


def configured(scheme: Scheme, role: Role) -> tuple[Scheme, JavaObject]:
    """Return a scheme with full names, and its untrained object."""
    scheme = class_names().expand(scheme, role.package)
    return scheme, template(scheme, role, ())


def options_of(name: str) -> dict[str, int]:
    """Return a class's own flags, in the order of its help, with how many values each takes."""
    with _looking_up:
        return _flags(_new(class_names().expand(Scheme(name)), _ANY))


def classes_for(role: Role) -> Iterator[str]:
    for name in class_names().known(role.package):
        with suppress(SpecError):
            if (loaded := _load(name)) is not None and _can_be(loaded, role):
                yield name


def _new(scheme: Scheme, role: Role) -> JavaObject:
    loaded = _load(scheme.name)
    if loaded is None:
        raise _no_such_class(scheme.name, role)
    if not _can_be(loaded, role):
        raise SpecError(f"{scheme.name} is no {role.noun}.{_nearest(scheme.name, role)}")
    try:
        return loaded.getConstructor().newInstance()
    except jpype.JException as error:
        raise SpecError(f"WEKA cannot create {scheme.name}: {message_of(error)}") from None


def _load(name: str) -> JavaObject | None:
    if not class_names().matches(name):
        return None
    try:
        return java("weka.core.WekaPackageClassLoaderManager").forName(name)
    except java("java.lang.LinkageError") as error:
        raise SpecError(f"Java cannot load {name}: {error}") from None
    except java("java.lang.ClassNotFoundException"):
        return None


def _can_be(loaded: JavaObject, role: Role) -> bool:
    is_abstract = java("java.lang.reflect.Modifier").isAbstract(loaded.getModifiers())
    return (
        bool(java(role.base_class).class_.isAssignableFrom(loaded))
        and not is_abstract
        and any(not each.getParameterCount() for each in loaded.getConstructors())
    )


def _no_such_class(name: str, role: Role) -> SpecError:
    if (algorithm := find(Scheme(name))) and algorithm.is_ours:
        return SpecError(f"{algorithm.name} is no Java class, so WEKA cannot nest it in another.")
    if len(matches := class_names().matches(name, role.package)) > 1:
        return SpecError(f"{name} is ambiguous: it could be {' or '.join(matches)}.")
    short_name = name if name.casefold() in hints.USUAL_NAMES else name.rpartition(".")[2]
    hint = (
        _other_role(name, role)
        or hints.usual_name(short_name)
        or hints.missing_package(short_name, runtime.installation)
        or _nearest(name, role)
        or " A plug-in needs its jar, or its WEKA package installed."
    )
    return SpecError(f"WEKA has no {role.noun} named {name}.{hint}")


def _other_role(name: str, role: Role) -> str:
    for full_name in class_names().matches(name):
        loaded = _load(full_name)
        for other in _ROLES:
            if other != role and loaded is not None and _can_be(loaded, other):
                return f" That is one of its {other.noun}{'es' if other == SEARCH else 's'}."
    return ""


def _nearest(name: str, role: Role) -> str:
    short_names = (known.rpartition(".")[2] for known in classes_for(role))
    return suggest(name.rpartition(".")[2], short_names)


def _nested_schemes(scheme: Scheme, made: JavaObject) -> Iterator[Scheme]:
    if scheme.passed_on and hasattr(made, "getClassifier"):
        yield scheme.base("-W" if "-W" in _flags(made) else "-B", class_name(made.getClassifier()))
    for flag, value in pairwise(scheme.own_options):
        if (nested := class_names().nested(flag, value)) and nested.options:
            yield nested


def _flags(made: JavaObject) -> dict[str, int]:
    """Return the options that an object documents as its own, with their numbers of values."""
    flags: dict[str, int] = {}
    for option in made.listOptions() if is_a(made, "weka.core.OptionHandler") else ():
        if "Options specific to" in option.synopsis():
            break
        if described := re.match(r"\s*(-[\w-]+)\s*(\S?)", option.synopsis()):
            # Many classes declare the wrong number, but their help shows any value.
            flags[described[1]] = int(bool(described[2]))
    # What a class reports is surer than what it documents.
    words = scheme_of(made).own_options
    for flag, after in pairwise((*words, "-end")):
        if re.fullmatch(r"-[A-Za-z][\w-]*", flag):
            flags[flag] = int(not re.fullmatch(r"-[A-Za-z][\w-]*", after))
    return flags


def _set_options(made: JavaObject, scheme: Scheme) -> None:
    words = jpype.JString[:](scheme.options)
    try:
        if is_a(made, "weka.core.OptionHandler"):
            made.setOptions(words)
        java("weka.core.Utils").checkForRemainingOptions(words)
    except java("java.lang.ClassNotFoundException") as error:
        raise _unknown_nested(scheme, error.getMessage()) from None
    except jpype.JException as error:
        raise _refusal(made, scheme, message_of(error)) from None


def _refusal(made: JavaObject, scheme: Scheme, message: str) -> SpecError:
    name = scheme.short_name
    if nested := re.search(r"(?:class called:|possibility matched) '?([\w.]+)", message):
        return _unknown_nested(scheme, nested[1])
    if left_over := re.match(r"Illegal options: (\S+)", message):
        word, flags = left_over[1], _flags(made)
        if word in flags and scheme.options.count(word) > 1:
            return SpecError(f"{name} {word} is given twice.")
        others = [flag for flag in flags if flag != word]
        hint = _misplaced(scheme, word) or suggest(word, others)
        return SpecError(f"{name} has no option {word}.{hint}")
    if not_a_number := re.match(r'For input string: "(.*)"', message):
        word = not_a_number[1]
        flag = next((flag for flag, value in pairwise(scheme.options) if value == word), "")
        expected = "an integer" if _number(word) is not None else "a number"
        return SpecError(f"{f'{name} {flag}'.strip()} expects {expected}, got {word!r}.")
    return SpecError(f"WEKA refuses the options of {name}: {message}")


def _unknown_nested(scheme: Scheme, text: str) -> SpecError:
    """Explain why WEKA could not make the class that an option's value starts with."""
    name = text.partition(" ")[0]
    if len(class_names().matches(name)) != 1:
        return _no_such_class(name, _ANY)
    flag = _base_flag(scheme)
    if flag and (base := scheme.base(flag)).name == name and scheme.value_of(flag) != name:
        return SpecError(
            f"{scheme.short_name} {flag} takes a class name alone. Put its options after --, "
            f"as in: {flag} {base.short_name} -- {join_options(base.options)}"
        )
    return SpecError(f"{name} is not the kind of class that {scheme.short_name} takes there.")


def _base_flag(scheme: Scheme) -> str | None:
    """Return the option that names the class which gets the options after ``--``."""
    flag = "-B" if "Eval" in scheme.short_name else "-W"
    return flag if class_names().nested(flag, scheme.value_of(flag)) else None


def _misplaced(scheme: Scheme, word: str) -> str:
    """Return a hint if an option belongs to a class that is named before it."""
    own = scheme.own_options
    position = own.index(word) if word in own else 0
    for flag, value in reversed(list(pairwise(own[:position]))):
        nested = class_names().nested(flag, value)
        if not nested or len(class_names().matches(nested.name)) != 1:
            continue
        count = options_of(nested.name).get(word)
        if count is None:
            continue
        given = Scheme(nested.short_name, (*nested.options, *own[position : position + 1 + count]))
        if flag == _base_flag(scheme):
            example = f"{flag} {given.name} -- {join_options(given.options)}"
            return f" Options for {given.name} go last, after --, as in: {example}"
        example = join_options((flag, str(given)))
        return f" Options for {given.name} go in double quotes with it, as in: {example}"
    return ""


def _refuse_broken_pruning(made: JavaObject, scheme: Scheme) -> None:
    """In WEKA 3.9.7, reduced-error pruning ends in "Model selection method not implemented"."""
    if class_name(made) not in _PRUNED_ON_HELD_OUT_ROWS or not made.getReducedErrorPruning():
        return
    if runtime.versions()["weka"] == "3.9.7":
        raise SpecError(
            f"{scheme.short_name} -R fails in WEKA 3.9.7 itself, whatever "
            "the data. Leave -R out, or run another release's weka.jar with --weka JAR (weka= in "
            "Python), such as that of 3.9.6. The native engine has 3.9.6's J48 -R."
        )


def _refuse_ignored_values(made: JavaObject, scheme: Scheme) -> None:
    """Refuse a value in place of which WEKA has silently kept its default."""
    kept = _values(scheme_of(made))
    for flag, value in _values(scheme).items():
        if _same(value, kept.get(flag, value)):
            continue
        if kept[flag] == _values(scheme_of(_new(scheme, _ANY))).get(flag):
            raise SpecError(
                f"WEKA would ignore {scheme.short_name} {flag} {value}, and use {kept[flag]}."
                + _help(made, flag)
            )


def _refuse_unknown_label(scheme: Scheme, labels: tuple[str, ...]) -> None:
    """For an -IRClass that is neither a label nor a position, WEKA averages over all classes."""
    label = scheme.value_of("-IRClass")
    positions = [str(position + 1) for position in range(len(labels))]
    if label and label not in (*labels, *positions):
        raise SpecError(
            f"{scheme.short_name} -IRClass: there is no class {label!r}.{suggest(label, labels)}"
        )


def _values(scheme: Scheme) -> dict[str, str]:
    """Return the options whose value is a number or a word."""
    return {
        flag: value
        for flag, value in pairwise(scheme.own_options)
        if re.match("-[A-Za-z]", flag)
        and (_number(value) is not None or re.fullmatch(r"[A-Za-z][\w-]*", value))
    }


def _same(given: str, kept: str) -> bool:
    first, second = _number(given), _number(kept)
    if given == kept or (first is None and second is None):
        return given.casefold() == kept.casefold()
    # A tag may go in by name and come out by number, and a double may come out as a float.
    return first is None or second is None or abs(first - second) <= 1e-6 * abs(first)


def _number(word: str) -> float | None:
    try:
        return float(word)
    except ValueError:
        return None


def _help(made: JavaObject, flag: str) -> str:
    for option in made.listOptions():
        if option.synopsis().split()[:1] == [flag]:
            return " Its help says: " + " ".join(
                f"{option.synopsis()}: {option.description()}".split()
            )
    return ""
