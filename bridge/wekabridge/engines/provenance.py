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
    job: Pipeline | Selector,
    mode: Mode | None = None,
) -> Provenance:
    """Describe a job, whose schemes the engine has given their full class names."""
    options, digests = {}, {"train": data.digest}
    selector = job.selector if isinstance(job, Pipeline) else job
    if isinstance(job, Pipeline):
        options["classifier"] = str(job.classifier)
        for number, each in enumerate(job.filters, 1):
            options["filter" if len(job.filters) == 1 else f"filter {number}"] = str(each)
    if selector is not None:
        options |= {"evaluator": str(selector.evaluator), "search": str(selector.search)}
    if mode is not None:
        options["mode"] = str(mode)
    if isinstance(mode, SuppliedTest):
        digests["test"] = mode.data.digest
    versions = {"wekabridge": installed_version("wekabridge"), **versions}
    return Provenance(engine, math, versions, options, digests)
