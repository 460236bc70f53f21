"""The Explorer's Preprocess, Cluster and Associate tabs."""

from collections.abc import Sequence
from os import PathLike
from typing import Any, Unpack, cast, overload

from wekabridge.api.engines import EngineChoice, WekaOptions, all_jars, on_engine, settled_choice
from wekabridge.api.inputs import DataLike, as_dataset, as_test, listed_schemes
from wekabridge.api.jobs import describe, make_mode, with_facts
from wekabridge.engines.weka import WekaEngine
from wekabridge.errors import SpecError, TrainingError
from wekabridge.results.associations import Associations
from wekabridge.results.clustering import Clustering
from wekabridge.specs import EngineName, Mode, Scheme, SchemeLike, SuppliedTest, exact_math
from wekabridge_arff import DataError, Dataset, from_frame, read_like


@overload
def filter(
    data: DataLike,
    filters: SchemeLike | Sequence[SchemeLike],
    test: None = None,
    *,
    use_class: bool = True,
    engine: EngineChoice = "weka",
    **options: Unpack[WekaOptions],
) -> Dataset: ...
@overload
def filter(
    data: DataLike,
    filters: SchemeLike | Sequence[SchemeLike],
    test: DataLike,
    *,
    use_class: bool = True,
    engine: EngineChoice = "weka",
    **options: Unpack[WekaOptions],
) -> tuple[Dataset, Dataset]: ...
def filter(
    data: DataLike,
    filters: SchemeLike | Sequence[SchemeLike],
    test: DataLike | None = None,
    *,
    use_class: bool = True,
    engine: EngineChoice = "weka",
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
    engine
        "weka", "native" for the same rows with no Java, or "auto" for native where it can.
    **options
        ``math``, ``jars`` and ``weka``, as in :func:`run`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> wb.filter(wb.load_wisconsin(), ["Remove -R 1-7"]).names
    ('normal_nucleoli', 'mitoses', 'class')
    """
    schemes = listed_schemes(filters)
    data = as_dataset(data, schemes, all_jars(options))
    if isinstance(test, str | PathLike):
        test = read_like(test, data, class_optional=True).data
    tested = _further_rows(test, data)
    batches = [data] if tested is None else [data, tested]
    filtered = filter_batches(batches, schemes, use_class, engine, **options)
    return filtered[0] if test is None else (filtered[0], filtered[1])


def filter_batches(
    batches: Sequence[Dataset],
    filters: Sequence[SchemeLike],
    use_class: bool,
    engine: EngineChoice = "weka",
    **options: Unpack[WekaOptions],
) -> list[Dataset]:
    """Fit filters on the first data set, and pass each one through them."""
    first, schemes = batches[0], list(map(Scheme.of, filters))
    matched = [first, *(batch.matched_to(first, class_optional=True) for batch in batches[1:])]

    def apply(name: EngineName) -> list[Dataset]:
        if name == "weka":
            return cast(
                list[Dataset], _weka(options).ask("filtering.apply", matched, schemes, use_class)
            )
        from wekabridge.engines.native.filtering import NativeFiltering

        return NativeFiltering(options.get("math")).apply(matched, schemes, use_class)

    filtered = on_engine(settled_choice(engine, all_jars(options)), apply)
    if not use_class and first.class_attribute.name in filtered[0].names:
        filtered = [batch.with_class(first.class_attribute.name) for batch in filtered]
    return [
        batch.derive(source=given.source, passed_over=given.passed_over)
        for batch, given in zip(filtered, batches, strict=True)
    ]


def settling_last_column(scheme: SchemeLike, is_class: bool) -> list[str]:
    """Return the schemes by which to read a table, whose last column may be whole numbers.

    They are labels only if they are the class, so a scheme that takes only that kind is added.
    """
    return [str(Scheme.of(scheme)), "NaiveBayes" if is_class else "LinearRegression"]


def cluster(
    data: DataLike,
    clusterer: SchemeLike = "EM",
    *,
    ignore: Sequence[str] = (),
    classes_to_clusters: bool = False,
    test: DataLike | None = None,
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
    split, seed
        Shuffle the rows with this seed, build on this percentage of them, and assign the rest.
    **options
        ``math``, ``jars`` and ``weka``, as in :func:`run`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> found = wb.cluster(wb.load_wisconsin(), "SimpleKMeans -N 2", classes_to_clusters=True)
    >>> found.classes_to_clusters.classes
    ('malignant', 'benign')
    """
    schemes = settling_last_column(clusterer, classes_to_clusters)
    data = as_dataset(data, schemes, all_jars(options))
    test = _further_rows(test, data)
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
        if len(data) * split < 100:
            raise DataError(f"A {split:g}% split of {len(data)} rows leaves none to build on.")
    elif test is not None:
        _require_rows(test)
        mode = SuppliedTest(test.matched_to(data, class_optional=data.class_index in ignored))
    job = data, Scheme.of(clusterer), sorted(ignored), classes_to_clusters, mode
    shown = data.keep(sorted({*range(len(data.attributes))} - ignored))
    facts = describe(shown, test)
    found = cast(Clustering, _weka(options).ask("clustering.cluster", *job))
    return with_facts(found, facts)


def associate(
    data: DataLike, associator: SchemeLike = "Apriori", **options: Unpack[WekaOptions]
) -> Associations:
    """Find association rules in ``data``.

    Parameters
    ----------
    data
        The rows. WEKA's associators need nominal attributes.
    associator
        WEKA's option string.
    **options
        ``math``, ``jars`` and ``weka``, as in :func:`run`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> labelled = wb.filter(wb.load_wisconsin(), "NumericToNominal")
    >>> found = wb.associate(labelled, "Apriori -N 3")
    >>> len(found.rules)
    3
    """
    data = as_dataset(data, settling_last_column(associator, is_class=True), all_jars(options))
    _require_rows(data)
    scheme, facts = Scheme.of(associator), describe(data)
    try:
        found = cast(Associations, _weka(options).ask("association.associate", data, scheme))
    except TrainingError as error:
        if "handle numeric" not in str(error):
            raise
        raise TrainingError(
            f"{error} Make them nominal first, with the filter NumericToNominal or "
            "unsupervised.attribute.Discretize."
        ) from None
    return with_facts(found, facts)


def _further_rows(test: DataLike | None, data: Dataset) -> Dataset | None:
    """A frame of new rows may have no class yet."""
    name, frame = data.class_attribute.name, cast(Any, test)
    if hasattr(frame, "assign") and name not in frame:
        return from_frame(frame.assign(**{name: float("nan")}), class_name=name).without(name)
    return as_test(test, data)


def _weka(options: WekaOptions) -> WekaEngine:
    return WekaEngine(math=exact_math(options.get("math")), jars=all_jars(options))


def _require_rows(data: Dataset) -> None:
    if not len(data):
        raise DataError(f"{data.source or 'The data'} has no rows.")
