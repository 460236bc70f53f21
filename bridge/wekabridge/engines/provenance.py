"""Recording how a result was made."""

from functools import cache
from importlib.metadata import version

from wekabridge.results import Provenance
from wekabridge.specs import EngineName, ExactMath, Mode, Pipeline, Selector, SuppliedTest
from wekabridge_arff import Dataset

installed_version = cache(version)


def record(
    engine: EngineName,
    math: ExactMath,
    versions: dict[str, str],
    data: Dataset,
    job: Pipeline | Selector | dict[str, str],
    mode: Mode | None = None,
) -> Provenance:
    """Describe a job, whose schemes the engine has given their full class names.

    A job that is neither a pipeline nor a selection comes as its option strings, by role.
    """
    options, digests = _options_of(job), {"train": data.digest}
    if mode is not None:
        options["mode"] = str(mode)
    if isinstance(mode, SuppliedTest):
        digests["test"] = mode.data.digest
    versions = {"wekabridge": installed_version("wekabridge"), **versions}
    return Provenance(engine, math, versions, options, digests)


def _options_of(job: Pipeline | Selector | dict[str, str]) -> dict[str, str]:
    if isinstance(job, dict):
        return dict(job)
    if isinstance(job, Selector):
        return {"evaluator": str(job.evaluator), "search": str(job.search)}
    options = {"classifier": str(job.classifier)}
    for number, each in enumerate(job.filters, 1):
        options["filter" if len(job.filters) == 1 else f"filter {number}"] = str(each)
    return options | _options_of(job.selector or {})
