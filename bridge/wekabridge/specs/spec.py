"""Typed settings that convert to and from option strings."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Literal, Self, TypeAlias, TypeVar

from wekabridge.errors import SpecError, UnsupportedError
from wekabridge.specs.scheme import Scheme
from wekabridge_arff import Dataset
from wekabridge_arff.errors import suggest
from wekabridge_arff.numbers import parse_java_double

Value = TypeVar("Value")
Role: TypeAlias = Literal["classifier", "evaluator", "filter", "search"]

_BOUND = r"\s*(first|last|[1-9]\d*)\s*"
_RANGE = rf"{_BOUND}(-{_BOUND})?"
#: The options that every one of WEKA's schemes has, and every classifier, for ``Spec.listing``.
COMMON_FLAGS = "-output-debug-info -do-not-check-capabilities"
CLASSIFIER_FLAGS = f"{COMMON_FLAGS} -num-decimal-places?2 -batch-size?100"

_JAVA_INTEGERS = range(-(2**31), 2**31)
_JAVA_SPELLINGS = {"inf": "Infinity", "-inf": "-Infinity", "nan": "NaN"}


def _parse_java_integer(text: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]+", text):
        raise ValueError(text)
    return int(text)


def _parse_java_double(text: str) -> float:
    if not re.search("[0-9]|NaN|Infinity", text):
        raise ValueError(text)
    return parse_java_double(text)


_JAVA_PARSERS: dict[type, Callable[[str], Any]] = {
    int: _parse_java_integer,
    float: _parse_java_double,
}


def option(
    flag: str,
    default: Value,
    *,
    parse: Callable[[str], Value] | None = None,
    valid: Callable[[Value], object] = lambda _: True,
    expects: str = "a number",
) -> Value:
    """Declare a field's WEKA option. A boolean's flag takes no value and inverts the default."""
    parse = parse or _JAVA_PARSERS.get(type(default), type(default))
    rules = {"flag": flag, "parse": parse, "valid": valid, "expects": expects}
    return field(default=default, metadata=rules)


def range_option(flag: str) -> str:
    return option(
        flag,
        "",
        valid=lambda ranges: re.fullmatch(rf"({_RANGE}(,{_RANGE})*)?", ranges, re.IGNORECASE),
        expects="attribute numbers from 1, such as 1,3-5",
    )


def scheme_option(flag: str, default: str, role: Role, *, is_base: bool = False) -> Scheme:
    """Declare an option that names another scheme. A base gets the options after ``--``."""
    rules = {"flag": flag, "parse": Scheme.parse, "valid": bool, "expects": f"a {role}"}
    return field(default=Scheme.parse(default), metadata=rules | {"role": role, "base": is_base})


@dataclass(frozen=True, kw_only=True)
class Spec:
    """The settings of one WEKA class, with WEKA's defaults.

    WEKA silently keeps the default when a value is out of range. A spec refuses the value, on both
    engines, so ``valid`` must accept all that WEKA honours. What only the native engine lacks
    raises :class:`UnsupportedError`, which the WEKA engine passes over.
    """

    class_name: ClassVar[str]
    attribute_kinds: ClassVar[tuple[str, ...]] = ("numeric", "nominal", "date")
    class_kinds: ClassVar[tuple[str, ...]] = ("nominal",)
    #: Whether WEKA's class is a WeightedInstancesHandler. Others get a sample drawn by weight.
    takes_row_weights: ClassVar[bool] = True
    #: Whether it is Randomizable, so that a meta-classifier gives it a seed.
    takes_seed: ClassVar[bool] = False
    #: Whether WEKA's class takes them. The native engine never does.
    takes_attribute_weights: ClassVar[bool] = False
    #: Options that change no result, with the number of values that each takes.
    cosmetic: ClassVar[dict[str, int]] = {
        "-output-debug-info": 0,
        "-do-not-check-capabilities": 0,
        "-num-decimal-places": 1,
        "-batch-size": 1,
    }
    #: Options that WEKA has and these settings cannot express.
    unsupported: ClassVar[tuple[str, ...]] = ()
    #: The options in the order in which WEKA prints them in the text of a model around this one.
    #: ``-C=1`` is always listed, ``-C?1`` only with another value, and ``-C`` is a switch. ``--``
    #: stands for the options of the class that -W or -B names. If empty, they are printed as given.
    listing: ClassVar[str] = ""

    def __post_init__(self) -> None:
        for setting in fields(self):
            rules, value = setting.metadata, getattr(self, setting.name)
            if not rules:
                continue
            named = f"{self.short_name()} {rules['flag']} ({setting.name})"
            if not rules["valid"](value):
                raise SpecError(f"{named} expects {rules['expects']}, got {value!r}.")
            if type(setting.default) is int and value not in _JAVA_INTEGERS:
                raise SpecError(f"{named} must fit Java's 32-bit integer, got {value}.")

    def check(self, data: Dataset) -> None:
        """Refuse, before either engine starts, what WEKA would pass over or hang on."""

    @classmethod
    def short_name(cls) -> str:
        return cls.class_name.rpartition(".")[2]

    @classmethod
    def describes(cls, scheme: Scheme) -> bool:
        """Whether the scheme names this class, in full or by the end of its name."""
        return f".{cls.class_name}".endswith(f".{scheme.name.removeprefix('.')}")

    @classmethod
    def from_scheme(cls, scheme: Scheme) -> Self:
        settings = {setting.metadata["flag"]: setting for setting in fields(cls)}
        values: dict[str, Any] = {}
        words = iter(scheme.own_options)
        for flag in words:
            if flag in cls.cosmetic:
                for _ in range(cls.cosmetic[flag]):
                    next(words, None)
                continue
            if flag in cls.unsupported:
                raise UnsupportedError(
                    f"The native engine does not implement {cls.short_name()} {flag}."
                )
            if flag not in settings:
                hint = suggest(flag, settings)
                raise UnsupportedError(f"The native {cls.short_name()} has no option {flag}.{hint}")
            setting = settings[flag]
            if setting.name in values:
                raise SpecError(f"{cls.short_name()} {flag} is given twice.")
            if isinstance(setting.default, bool):
                values[setting.name] = not setting.default
                continue
            problem = f"{cls.short_name()} {flag} expects {setting.metadata['expects']}"
            word = next(words, None)
            if word is None:
                raise SpecError(f"{problem}, got nothing.")
            try:
                values[setting.name] = setting.metadata["parse"](word)
            except SpecError:
                raise
            except ValueError:
                raise SpecError(f"{problem}, got {word!r}.") from None
        for flag, setting in settings.items():
            if setting.metadata.get("base"):
                base = values.get(setting.name, setting.default)
                if base.options:
                    raise SpecError(
                        f"{cls.short_name()} {flag} takes a class name alone. Put its options "
                        f"after --, as in: {Scheme(cls.short_name()).around(base, flag)}"
                    )
                return cls(**values | {setting.name: Scheme(base.name, scheme.passed_on)})
        if scheme.passed_on:
            raise UnsupportedError(f"The native {cls.short_name()} has no option --.")
        return cls(**values)

    def to_scheme(self) -> Scheme:
        """Return the full class name with the options that differ from the defaults."""
        words: list[str] = []
        passed_on: tuple[str, ...] = ()
        for setting in fields(self):
            value = getattr(self, setting.name)
            if setting.metadata.get("base"):
                value, passed_on = Scheme(value.name), value.options
            if value != setting.default:
                words.append(setting.metadata["flag"])
                if not isinstance(setting.default, bool):
                    words.append(_JAVA_SPELLINGS.get(repr(value), str(value)))
        return Scheme(self.class_name, (*words, *(("--", *passed_on) if passed_on else ())))
