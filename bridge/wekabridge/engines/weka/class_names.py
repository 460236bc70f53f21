"""Full names for WEKA's classes, found in its jars without a JVM.

WEKA's own look-up matches any ending, so that Logistic is also SimpleLogistic, and some
schemes do none for the classes nested in their options.
"""

import re
import zipfile
from collections import defaultdict
from functools import cache
from pathlib import Path

from wekabridge.algorithms.catalogue import spelt_out
from wekabridge.engines.weka.installation import Installation, bundled_jars
from wekabridge.specs import Pipeline, Scheme, Selector
from wekabridge.specs.scheme import spelled_scheme

CLASSIFIERS = "weka.classifiers."
FILTERS = "weka.filters."
SELECTION = "weka.attributeSelection."

_NAMED_IN_OPTIONS = re.compile(
    r"weka\.(classifiers|attributeSelection|filters|clusterers|estimators|associations"
    r"|core\.(neighboursearch|stemmers|stopwords|tokenizers))\.|weka\.core\.\w+Distance$"
)


def classes_in(jar: Path) -> tuple[str, ...]:
    with zipfile.ZipFile(jar) as archive:
        entries = [entry for entry in archive.namelist() if entry.endswith(".class")]
    return tuple(entry.removesuffix(".class").replace("/", ".") for entry in entries)


@cache
def _wekas_classes(weka_jar: Path) -> tuple[str, ...]:
    return tuple(filter(_NAMED_IN_OPTIONS.match, classes_in(weka_jar)))


def plug_in_classes(installation: Installation) -> set[str]:
    """Return the classes of the user's jars and of the installed packages' own."""
    jars = (*installation.package_jars, *installation.jars)
    added = {name for jar in jars for name in classes_in(jar)}
    if installation.is_other_release:
        # A plug-in may be built into one jar with WEKA and WEKA's libraries.
        wekas = {_vendor(name) for jar in bundled_jars() for name in classes_in(jar)}
        added |= {name for name in classes_in(installation.weka_jar) if _vendor(name) not in wekas}
    return added


def _vendor(class_name: str) -> str:
    first, *rest = class_name.split(".")
    return f"{first}.{rest[0]}" if first in ("com", "org") and rest else first


def _outranks(scheme: str, namesake: str) -> bool:
    """A scheme outranks a part of another, which lies deeper, as BayesNet's NaiveBayes does."""
    path, other_path = scheme.split("."), namesake.split(".")
    return path[:2] == other_path[:2] and len(path) < len(other_path)


class ClassNames:
    """The classes that an option string may name: WEKA's, its packages' and the user's."""

    def __init__(self, installation: Installation) -> None:
        self._added = plug_in_classes(installation)
        self._by_short_name: dict[str, list[str]] = defaultdict(list)
        for name in sorted({*_wekas_classes(installation.weka_jar), *self._added}):
            if "$" not in name:
                self._by_short_name[name.rpartition(".")[2]].append(name)

    def known(self, package: str = "") -> list[str]:
        """Return the full names within a package, with every added class."""
        return self._within(package, [n for names in self._by_short_name.values() for n in names])

    def matches(self, name: str, package: str = "") -> list[str]:
        """Return the full names that ``name`` stands for."""
        named_alike = self._by_short_name.get(name.rpartition(".")[2], [])
        if name in named_alike:
            return [name]
        ending = f".{name.removeprefix('.')}"
        found = self._within(package, [full for full in named_alike if full.endswith(ending)])
        return [full for full in found if not any(_outranks(other, full) for other in found)]

    def nested(self, flag: str, value: str) -> Scheme | None:
        """Return the scheme that an option's value spells, if it spells one."""
        scheme = spelled_scheme(flag, value)
        return scheme if scheme and self.matches(scheme.name) else None

    def expand(self, scheme: Scheme, package: str = "") -> Scheme:
        """Give full names throughout, except those that are unknown or ambiguous."""
        matches = self.matches(scheme.name, package)
        options = []
        for flag, value in zip(("", *scheme.options), scheme.options, strict=False):
            nested = self.nested(flag, value)
            options.append(str(self.expand(nested)) if nested else value)
        return Scheme(matches[0] if len(matches) == 1 else scheme.name, tuple(options))

    def expand_selector(self, selector: Selector) -> Selector:
        return Selector(
            self.expand(selector.evaluator, SELECTION), self.expand(selector.search, SELECTION)
        )

    def expand_pipeline(self, pipeline: Pipeline) -> Pipeline:
        selector = pipeline.selector and self.expand_selector(pipeline.selector)
        filters = tuple(self.expand(each, FILTERS) for each in pipeline.filters)
        ours = spelt_out(pipeline.classifier)
        return Pipeline(ours or self.expand(pipeline.classifier, CLASSIFIERS), selector, filters)

    def _within(self, package: str, names: list[str]) -> list[str]:
        return [name for name in names if name.startswith(package) or name in self._added]
