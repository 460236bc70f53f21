"""What the settings of filters have in common."""

import re
from dataclasses import dataclass, fields
from typing import ClassVar

from wekabridge.errors import TrainingError
from wekabridge.specs.spec import Spec, option

_BOUND = r"(first|last|\+?0*[1-9]\d*)"
_PART = rf"\s*({_BOUND}(-{_BOUND})*\s*)?"


@dataclass(frozen=True, kw_only=True)
class FilterSpec(Spec):
    """Fields come in the order in which WEKA lists them, since a relation's name shows that."""

    attribute_kinds = ("numeric", "nominal", "date", "string", "relational")
    class_kinds: ClassVar[tuple[str, ...]] = ("nominal", "numeric")
    cosmetic: ClassVar = {"-output-debug-info": 0, "-do-not-check-capabilities": 0}

    @classmethod
    def is_supervised(cls) -> bool:
        return ".supervised." in cls.class_name

    def listed_options(self) -> list[str | int | float]:
        """Return the flags and values that WEKA's ``getOptions`` lists, defaults included."""
        words: list[str | int | float] = []
        for setting in fields(self):
            flag, value = setting.metadata["flag"], getattr(self, setting.name)
            if isinstance(setting.default, bool):
                words += [flag] * (value != setting.default)
            elif value != "":
                words += [flag, value]
        return words


def columns_option(default: str = "first-last") -> str:
    """Declare ``-R``, the attributes that a filter acts on."""
    return option(
        "-R",
        default,
        parse=lambda text: ",".join(_parts(text)) if text else default,
        valid=lambda text: re.fullmatch(rf"{_PART}(,{_PART})*", text, re.IGNORECASE),
        expects="attribute numbers from 1, such as 1,3-5 or first-last",
    )


def listed_columns(ranges: str, count: int, *, invert: bool = False) -> list[int]:
    """Return the columns as ``-R`` lists them, with any repeats, or else the others in order."""
    listed: list[int] = []
    for part in _parts(ranges.lower()):
        bounds = [{"first": 1, "last": count}.get(word) or int(word) for word in part.split("-")]
        if max(bounds) > count:
            raise TrainingError(
                f"-R {ranges} goes past the last attribute, which is number {count}."
            )
        listed += range(min(bounds) - 1, max(bounds))
    return sorted(set(range(count)).difference(listed)) if invert else listed


def _parts(ranges: str) -> list[str]:
    return [part.strip() for part in ranges.split(",") if part.strip()]
