"""Finding WEKA's classes by name, and saying why a name finds none."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

import jpype

from wekabridge.algorithms.catalogue import find
from wekabridge.engines.weka.class_names import CLASSIFIERS, FILTERS, SELECTION, ClassNames
from wekabridge.engines.weka.jvm import hints, runtime
from wekabridge.errors import SpecError
from wekabridge.java.objects import JavaObject, java, message_of
from wekabridge.specs import Scheme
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
ANY = Role("class", "java.lang.Object", "")


@cache
def class_names() -> ClassNames:
    return ClassNames(runtime.installation)


def classes_for(role: Role) -> Iterator[str]:
    for name in class_names().known(role.package):
        with suppress(SpecError):
            if (loaded := _load(name)) is not None and _can_be(loaded, role):
                yield name


def new_object(scheme: Scheme, role: Role) -> JavaObject:
    loaded = _load(scheme.name)
    if loaded is None:
        raise no_such_class(scheme.name, role)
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


def no_such_class(name: str, role: Role) -> SpecError:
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
