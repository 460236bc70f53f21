"""Data sets from whatever a user passes: a ``Dataset``, a frame or a path."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias, Unpack, cast

from wekabridge.algorithms.catalogue import find, native_spec
from wekabridge.errors import UnsupportedError
from wekabridge.results.tabular import DataFrame
from wekabridge.specs import Scheme, SchemeLike
from wekabridge_arff import Dataset, from_frame, read, read_like
from wekabridge_arff.files import FilePath
from wekabridge_arff.formats import suffix_of
from wekabridge_arff.identifiers import is_free_text
from wekabridge_arff.options import ReadOptions
from wekabridge_arff.recode import as_text, columns

DataLike: TypeAlias = Dataset | DataFrame | FilePath


def as_dataset(
    data: DataLike,
    schemes: Iterable[SchemeLike | None] = (),
    jars: Sequence[FilePath] = (),
    **options: Unpack[ReadOptions],
) -> Dataset:
    """Return a data set. What a table does not declare, the ``schemes`` to run on it may settle."""
    if isinstance(data, Dataset):
        return data
    is_file = isinstance(data, str | os.PathLike)
    if not (is_file or hasattr(data, "iloc")):
        raise TypeError(
            f"Expected a Dataset, a pandas frame or a path, got {type(data).__name__}. "
            "from_arrays makes a Dataset of X and y."
        )
    if is_file and suffix_of(data) == ".arff":
        return read(data, **options)
    parsed = [Scheme.of(each) for each in schemes if each is not None]
    options["class_kind"] = partial(_only_class_kind, parsed, jars)
    table = read(data, **options) if is_file else from_frame(data, **cast(Any, options))
    return _with_free_text(table) if wants_text(parsed) else table


def as_test(test: DataLike | None, train: Dataset) -> Dataset | None:
    """Return test rows that can be matched to the training data's header."""
    if test is None or isinstance(test, Dataset):
        return test
    if isinstance(test, str | os.PathLike):
        return read_like(test, train).data
    target = train.class_attribute
    kind = "nominal" if target.labels else "numeric"
    return as_dataset(test, class_name=target.name, **cast(Any, {kind: [target.name]}))


def listed_schemes(schemes: SchemeLike | Sequence[SchemeLike]) -> list[SchemeLike]:
    """One scheme needs no list around it."""
    return list(schemes) if isinstance(schemes, list | tuple) else [cast(SchemeLike, schemes)]


def wants_text(schemes: Iterable[Scheme]) -> bool:
    """Whether they count the words of string attributes that none of them makes."""
    names = {each.short_name for scheme in schemes for each in scheme.nested()}
    return "StringToWordVector" in names and "NominalToString" not in names


def _with_free_text(data: Dataset) -> Dataset:
    texts = [i for i in data.predictors if is_free_text(data.attributes[i], len(data))]
    return data.with_columns(dict(zip(texts, map(as_text, columns(data, texts)), strict=True)))


def _only_class_kind(schemes: Sequence[Scheme], jars: Sequence[FilePath]) -> str | None:
    """Return "nominal" or "numeric", if the schemes together take only that kind of class."""
    kinds = {"nominal", "numeric"}
    for scheme in schemes:
        kinds &= _class_kinds(scheme, jars)
    return kinds.pop() if len(kinds) == 1 else None


def _class_kinds(scheme: Scheme, jars: Sequence[FilePath]) -> set[str]:
    with suppress(UnsupportedError):
        if algorithm := find(scheme):
            spec = native_spec(scheme, algorithm.role)
            inner = [
                getattr(spec, name) for name in ("classifier", "evaluator") if hasattr(spec, name)
            ]
            return set(spec.class_kinds).intersection(*(_class_kinds(each, jars) for each in inner))
    from wekabridge.engines.weka import WekaEngine

    return set(WekaEngine(jars=jars).ask("capabilities.class_kinds", scheme))
