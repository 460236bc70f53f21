"""Pages' titles, which name the scheme and the data."""

from collections.abc import Mapping, Sequence
from pathlib import PurePath

from wekabridge.report.labels import shortened
from wekabridge.results import DataFacts, Provenance
from wekabridge.specs import Scheme

_MOST_NAMED = 3


def job_title(provenance: Provenance) -> str:
    return schemes_title(provenance.options) + on_data(provenance.data)


def schemes_title(options: Mapping[str, str]) -> str:
    """Name the classifier and its evaluator or, without one, the evaluator and its search."""
    roles = ("classifier", "clusterer", "associator", "evaluator", "search")
    return " with ".join([Scheme.parse(options[r]).short_name for r in roles if r in options][:2])


def on_data(*data: DataFacts | None) -> str:
    paths = [(each.name, PurePath(each.name)) for each in data if each]
    names = [shortened(path.name if path.suffix else name, 60) for name, path in paths]
    return f" on {few(names, 'data sets')}" if names else ""


def few(names: Sequence[str], plural: str) -> str:
    """List names in a sentence, or the first ones of many."""
    if len(names) > _MOST_NAMED:
        names = [*names[:2], f"{len(names) - 2} more {plural}"]
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
