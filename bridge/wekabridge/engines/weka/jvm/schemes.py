"""WEKA's objects from option strings, refusing the mistakes that WEKA would pass over."""

import re
import threading
from collections.abc import Iterator
from itertools import pairwise

from wekabridge.engines.weka.jvm import runtime
from wekabridge.engines.weka.jvm.classes import ANY, Role, class_names, new_object
from wekabridge.engines.weka.jvm.options import as_number, flags_of, scheme_of, set_options
from wekabridge.errors import SpecError
from wekabridge.java.objects import JavaObject, class_name
from wekabridge.specs import Scheme
from wekabridge_arff.errors import suggest

_PRUNED_ON_HELD_OUT_ROWS = ("weka.classifiers.trees.J48", "weka.classifiers.rules.PART")

#: WEKA's look-up of classes keeps its caches in static fields.
_looking_up = threading.RLock()


def template(scheme: Scheme, role: Role, labels: tuple[str, ...]) -> JavaObject:
    """Return the untrained object for an expanded scheme."""
    with _looking_up:
        made = new_object(scheme, role)
        for nested in _nested_schemes(scheme, made):
            # Between namesakes, WEKA chooses by the kind of class that the option takes.
            if len(class_names().matches(nested.name)) == 1:
                template(nested, ANY, labels)
        set_options(made, scheme)
        _refuse_ignored_values(made, scheme)
        _refuse_unknown_label(scheme, labels)
        _refuse_broken_pruning(made, scheme)
        return made


def configured(scheme: Scheme, role: Role) -> tuple[Scheme, JavaObject]:
    """Return a scheme with full names, and its untrained object."""
    scheme = class_names().expand(scheme, role.package)
    return scheme, template(scheme, role, ())


def options_of(name: str) -> dict[str, int]:
    """Return a class's own flags, in the order of its help, with how many values each takes."""
    with _looking_up:
        return flags_of(new_object(class_names().expand(Scheme(name)), ANY))


def _nested_schemes(scheme: Scheme, made: JavaObject) -> Iterator[Scheme]:
    if scheme.passed_on and hasattr(made, "getClassifier"):
        yield scheme.base(
            "-W" if "-W" in flags_of(made) else "-B", class_name(made.getClassifier())
        )
    for flag, value in pairwise(scheme.own_options):
        if (nested := class_names().nested(flag, value)) and nested.options:
            yield nested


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
        if kept[flag] == _values(scheme_of(new_object(scheme, ANY))).get(flag):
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
        and (as_number(value) is not None or re.fullmatch(r"[A-Za-z][\w-]*", value))
    }


def _same(given: str, kept: str) -> bool:
    first, second = as_number(given), as_number(kept)
    if given == kept or (first is None and second is None):
        return given.casefold() == kept.casefold()
    # A tag may go in by name and come out by number, and a double may come out as a float.
    return first is None or second is None or abs(first - second) <= 1e-6 * abs(first)


def _help(made: JavaObject, flag: str) -> str:
    for option in made.listOptions():
        if option.synopsis().split()[:1] == [flag]:
            return " Its help says: " + " ".join(
                f"{option.synopsis()}: {option.description()}".split()
            )
    return ""
