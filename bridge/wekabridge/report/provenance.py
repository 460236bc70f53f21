"""How a result was made."""

from wekabridge.report.blocks import Facts
from wekabridge.report.text import duration
from wekabridge.results import Provenance


def settings(provenance: Provenance, seconds: float | None = None) -> Facts:
    items = [(name.capitalize(), value) for name, value in provenance.options.items()]
    if seconds is not None:
        items.append(("Engine", f"{engine_name(provenance)}, {duration(seconds)}"))
    return Facts(items)


def engine_name(provenance: Provenance) -> str:
    return f"{'WEKA' if provenance.engine == 'weka' else 'native'}, {provenance.math} math"


def ingredients(*provenances: Provenance, digests: bool = True) -> Facts:
    """Return the versions and data hashes that a repeat needs in order to match."""
    items = {}
    for provenance in provenances:
        versions = ", ".join(map(" ".join, provenance.versions.items()))
        items[engine_name(provenance)] = versions
    if digests:
        items |= {f"Hash of the {n} data": value for n, value in provenances[0].digests.items()}
    return Facts(list(items.items()))
