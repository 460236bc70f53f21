"""The Explorer's Preprocess, Cluster and Associate tabs, on the WEKA engine."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from typing import TypedDict, Unpack, cast, overload

from wekabridge.api import describe, make_mode
from wekabridge.engines.weka import WekaEngine
from wekabridge.errors import SpecError
from wekabridge.results.associations import Associations
from wekabridge.results.clustering import Clustering
from wekabridge.specs import Math, Mode, Scheme, SuppliedTest
from wekabridge_arff import DataError, Dataset


class WekaOptions(TypedDict, total=False):
    """The keywords that every function here accepts. They mean what they do in ``run``."""

    math: Math
    jars: Sequence[str | PathLike[str]]


@overload
def filter(
    data: Dataset,
    filters: str | Sequence[str],
    test: None = None,
    *,
    use_class: bool = True,
    **options: Unpack[WekaOptions],
) -> Dataset: ...
@overload
def filter(
    data: Dataset,
    filters: str | Sequence[str],
    test: Dataset,
    *,
    use_class: bool = True,
    **options: Unpack[WekaOptions],
) -> tuple[Dataset, Dataset]: ...
def filter(
    data: Dataset,
    filters: str | Sequence[str],
    test: Dataset | None = None,
    *,
    use_class: bool = True,
    **options: Unpack[WekaOptions],
) -> Dataset | tuple[Dataset, Dataset]:
    """Fit filters on all of ``data``, one after another, and return what they make of it.

    To evaluate a classifier, give the filters to ``run`` instead, which fits them in each fold.

    Parameters
    ----------
    data
        The rows to fit the filters on.
    filters
        WEKA's option strings.
    test
        More rows to pass through the fitted filters. The result is then a pair.
    use_class
        False is the Preprocess tab's "No class": the class is filtered like any other attribute.

    Examples
    --------
    >>> import wekabridge as wb
    >>> wb.filter(wb.load_wisconsin(), ["Remove -R 1-7"]).names
    ('normal_nucleoli', 'mitoses', 'class')
    """
    schemes = [Scheme.parse(each) for each in ([filters] if isinstance(filters, str) else filters)]
    batches = [data] if test is None else [data, test.matched_to(data, class_optional=True)]
    filtered: list[Dataset] = WekaEngine(**options).ask(
        "filtering.apply", batches, schemes, use_class
    )
    target = data.class_attribute.name
    if not use_class and target in filtered[0].names:
        filtered = [batch.with_class(target) for batch in filtered]
    filtered = [
        batch.derive(source=given.source, passed_over=given.passed_over)
        for batch, given in zip(filtered, (data, test or data), strict=False)
    ]
    return filtered[0] if test is None else (filtered[0], filtered[1])


def cluster(
    data: Dataset,
    clusterer: str = "EM",
    *,
    ignore: Sequence[str] = (),
    classes_to_clusters: bool = False,
    test: Dataset | None = None,
    split: float | None = None,
    seed: int = 1,
    **options: Unpack[WekaOptions],
) -> Clustering:
    """Cluster the rows of ``data``. As in WEKA, the class is an attribute like the others.

    Parameters
    ----------
    data
        The rows to build the clusterer on, which are also the rows tested by default.
    clusterer
        WEKA's option string.
    ignore
        The names of attributes to hide from the clusterer.
    classes_to_clusters
        Hide the class too, and then compare the clusters with it.
    test
        Other rows to assign to the clusters.
    split
        Build on this percentage of the rows, shuffled by ``seed``, and assign the rest.

    Examples
    --------
    >>> import wekabridge as wb
    >>> found = wb.cluster(wb.load_wisconsin(), "SimpleKMeans -N 2", classes_to_clusters=True)
    >>> found.classes_to_clusters.classes
    ('benign', 'malignant')
    """
    _require_rows(data)
    ignored = {data.index_of(name) for name in ([ignore] if isinstance(ignore, str) else ignore)}
    hidden = ignored | ({data.class_index} if classes_to_clusters else set())
    if len(hidden) == len(data.attributes):
        raise DataError("No attribute is left to cluster by.")
    if classes_to_clusters:
        ignored.discard(data.class_index)
        if (target := data.class_attribute).kind != "nominal":
            raise DataError(
                f"Classes to clusters needs a nominal class, and {target.name!r} is {target.kind}."
            )
    mode: Mode | None = None
    if split is not None:
        if test is not None:
            raise SpecError("Give only one of a test set and a split percentage.")
        mode = make_mode(data, split=split, seed=seed)
    elif test is not None:
        _require_rows(test)
        mode = SuppliedTest(test.matched_to(data, class_optional=data.class_index in ignored))
    job = data, Scheme.parse(clusterer), sorted(ignored), classes_to_clusters, mode
    shown = data.keep(sorted({*range(len(data.attributes))} - ignored))
    facts = describe(shown, test)
    found = cast(Clustering, WekaEngine(**options).ask("clustering.cluster", *job))
    return replace(found, provenance=replace(found.provenance, data=facts))


def associate(
    data: Dataset, associator: str = "Apriori", **options: Unpack[WekaOptions]
) -> Associations:
    """Find association rules in ``data``.

    Parameters
    ----------
    data
        The rows. WEKA's associators need nominal attributes.
    associator
        WEKA's option string.

    Examples
    --------
    >>> import wekabridge as wb
    >>> labelled = wb.filter(wb.load_wisconsin(), "NumericToNominal")
    >>> found = wb.associate(labelled, "Apriori -N 3")
    >>> len(found.rules)
    3
    """
    _require_rows(data)
    scheme, facts = Scheme.parse(associator), describe(data)
    found = cast(Associations, WekaEngine(**options).ask("association.associate", data, scheme))
    return replace(found, provenance=replace(found.provenance, data=facts))


def _require_rows(data: Dataset) -> None:
    if not len(data):
        raise DataError(f"{data.source or 'The data'} has no rows.")
