"""Typed settings that convert to and from option strings."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Self, TypeVar

from wekabridge.errors import SpecError, UnsupportedError
from wekabridge.specs.scheme import Scheme
from wekabridge_arff.errors import suggest

Value = TypeVar("Value")


def option(
    flag: str,
    default: Value,
    *,
    parse: Callable[[str], Value] | None = None,
    valid: Callable[[Value], object] = lambda _: True,
    expects: str = "a number",
) -> Value:
    """Declare a field's WEKA option. A boolean's flag takes no value and inverts the default."""
    rules = {"flag": flag, "parse": parse or type(default), "valid": valid, "expects": expects}
    return field(default=default, metadata=rules)


@dataclass(frozen=True, kw_only=True)
class Spec:
    """The settings of one WEKA class, with WEKA's defaults.

    WEKA silently keeps the default when a value is out of range. A spec refuses the value.
    """

    class_name: ClassVar[str]
    #: Options that change no result, with the number of values that each takes.
    cosmetic: ClassVar[dict[str, int]] = {}
    #: Options that WEKA has and these settings cannot express.
    unsupported: ClassVar[tuple[str, ...]] = ()

    def __post_init__(self) -> None:
        for setting in fields(self):
            rules, value = setting.metadata, getattr(self, setting.name)
            if rules and not rules["valid"](value):
                raise SpecError(
                    f"{self.short_name()} {rules['flag']} ({setting.name}) "
                    f"expects {rules['expects']}, got {value!r}."
                )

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
        words = iter(scheme.options)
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
                raise SpecError(f"{cls.short_name()} has no option {flag}.{hint}")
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
        return cls(**values)

    def to_scheme(self) -> Scheme:
        """Return the full class name with the options that differ from the defaults."""
        words: list[str] = []
        for setting in fields(self):
            value = getattr(self, setting.name)
            if value != setting.default:
                words.append(setting.metadata["flag"])
                if not isinstance(setting.default, bool):
                    words.append(str(value))
        return Scheme(self.class_name, tuple(words))
