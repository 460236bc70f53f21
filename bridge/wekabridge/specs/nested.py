"""Settings of a class whose options name other classes, such as SMO's kernel."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import ClassVar, Self

from wekabridge.errors import SpecError, UnsupportedError
from wekabridge.specs.scheme import Scheme
from wekabridge.specs.spec import Spec


@dataclass(frozen=True, kw_only=True)
class NestedSpec(Spec):
    """Gives each inner option a field of its own.

    Such a field's flag is the path to it: ``-K "PolyKernel -E 2"`` sets the field of ``-K`` to the
    class's short name, and that of ``-K -E`` to 2.
    """

    #: For each path that names a class, the classes that the native engine has.
    inner_classes: ClassVar[dict[str, tuple[str, ...]]]

    def __post_init__(self) -> None:
        super().__post_init__()
        for setting in fields(self):
            if setting.metadata["flag"] in self.inner_classes:
                self._full_name(setting.metadata["flag"], getattr(self, setting.name))

    @classmethod
    def from_scheme(cls, scheme: Scheme) -> Self:
        words = tuple(cls._flattened(scheme.options, ""))
        spec = super().from_scheme(Scheme(scheme.name, words))
        if stray := [word for word in words if not spec.applies(word)]:
            raise SpecError(
                f"{cls.short_name()} {stray[0]} belongs to another class than is named."
            )
        return spec

    def to_scheme(self) -> Scheme:
        return Scheme(self.class_name, tuple(self._nested("")))

    def applies(self, flag: str) -> bool:
        """Whether the chosen inner class has this option."""
        return True

    @classmethod
    def _full_name(cls, flag: str, name: str) -> str:
        for known in cls.inner_classes[flag]:
            if f".{known}".endswith(f".{name.removeprefix('.')}"):
                return known
        names = " and ".join(Scheme(known).short_name for known in cls.inner_classes[flag])
        raise UnsupportedError(
            f"The native engine does not implement {cls.short_name()} with {name}. It has {names}."
        )

    @classmethod
    def _flattened(cls, options: Sequence[str], path: str) -> Iterator[str]:
        flag = ""
        for word in options:
            if flag in cls.inner_classes:
                inner = Scheme.parse(word)
                yield Scheme(cls._full_name(flag, inner.name)).short_name
                yield from cls._flattened(inner.options, f"{flag} ")
                flag = ""
            else:
                flag = path + word if re.match("-(?!Infinity)[A-Za-z]", word) else ""
                yield flag or word

    def _nested(self, path: str) -> Iterator[str]:
        """Yield the options of one class that differ from the defaults."""
        flat = super().to_scheme()
        for setting in fields(self):
            flag, value = setting.metadata["flag"], getattr(self, setting.name)
            outer, _, own = flag.rpartition(" ")
            if outer != path or not self.applies(flag):
                continue
            if flag in self.inner_classes:
                inner = Scheme(self._full_name(flag, value), tuple(self._nested(flag)))
                if inner.options or inner.short_name != setting.default:
                    yield from (own, str(inner))
            elif value != setting.default:
                yield from (own,) if isinstance(value, bool) else (own, flat.value_of(flag))
