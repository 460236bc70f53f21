"""Reading and setting an object's options, and putting WEKA's refusals into plain words."""

import re
from itertools import pairwise

import jpype

from wekabridge.engines.weka.jvm.classes import ANY, class_names, new_object, no_such_class
from wekabridge.errors import SpecError
from wekabridge.java.objects import JavaObject, class_name, is_a, java, message_of
from wekabridge.specs import Scheme, join_options
from wekabridge_arff.errors import suggest


def scheme_of(value: JavaObject) -> Scheme:
    """Return an object's class with all its options."""
    words = value.getOptions() if is_a(value, "weka.core.OptionHandler") else ()
    # Some classes pad their options with empty words, but after a flag one may be its value.
    options = (word for before, word in pairwise(("", *words)) if word or before.startswith("-"))
    return Scheme(class_name(value), tuple(options))


def flags_of(made: JavaObject) -> dict[str, int]:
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


def set_options(made: JavaObject, scheme: Scheme) -> None:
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
        word, flags = left_over[1], flags_of(made)
        if word in flags and scheme.options.count(word) > 1:
            return SpecError(f"{name} {word} is given twice.")
        others = [flag for flag in flags if flag != word]
        hint = _misplaced(scheme, word) or suggest(word, others)
        return SpecError(f"{name} has no option {word}.{hint}")
    if not_a_number := re.match(r'For input string: "(.*)"', message):
        word = not_a_number[1]
        flag = next((flag for flag, value in pairwise(scheme.options) if value == word), "")
        expected = "an integer" if as_number(word) is not None else "a number"
        return SpecError(f"{f'{name} {flag}'.strip()} expects {expected}, got {word!r}.")
    return SpecError(f"WEKA refuses the options of {name}: {message}")


def _unknown_nested(scheme: Scheme, text: str) -> SpecError:
    """Explain why WEKA could not make the class that an option's value starts with."""
    name = text.partition(" ")[0]
    if len(class_names().matches(name)) != 1:
        return no_such_class(name, ANY)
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
        count = flags_of(new_object(class_names().expand(Scheme(nested.name)), ANY)).get(word)
        if count is None:
            continue
        given = Scheme(nested.short_name, (*nested.options, *own[position : position + 1 + count]))
        if flag == _base_flag(scheme):
            example = f"{flag} {given.name} -- {join_options(given.options)}"
            return f" Options for {given.name} go last, after --, as in: {example}"
        example = join_options((flag, str(given)))
        return f" Options for {given.name} go in double quotes with it, as in: {example}"
    return ""


def as_number(word: str) -> float | None:
    try:
        return float(word)
    except ValueError:
        return None
