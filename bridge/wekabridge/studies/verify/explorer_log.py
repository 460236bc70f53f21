"""The "Run information" block that WEKA's Explorer prints above each result."""

import re
from dataclasses import replace

from wekabridge.errors import SpecError
from wekabridge.specs import Scheme
from wekabridge.studies.verify.printed import plain
from wekabridge.studies.verify.record import Record, tab_of

START = re.compile(r"(?<!Subset )(?<!Attribute )\b(?:Scheme|Evaluator) ?:\s*(?=[\w.]+)")
_KEY = re.compile(
    r"\b(Scheme|Evaluator|Search|Relation|Instances|Attributes|Ignored"
    r"|(?:Test|Evaluation)\s+mode|Evaluation cost matrix) ?:"
)
_MODES = re.compile(
    r"(?P<folds>\d+) ?-? ?fold|split (?P<split>\d+(?:[.,]\d+)?) ?%|evaluate on (all )?training data"
    r"|(?P<file>user supplied test set:? ?(?P<rows>\d*))|(?P<classes>Classes to clusters)|$"
)


def parse_header(text: str) -> Record:
    """Read the lines from "Scheme:" or "Evaluator:" to the first heading."""
    # A line may be wrapped between an option's hyphen and its letter.
    _, *parts = _KEY.split(re.sub(r"(?<=\s-)\n", "", text))
    lines = {plain(key): value.strip() for key, value in zip(parts[::2], parts[1::2], strict=True)}
    values = {key: plain(value) for key, value in lines.items()}
    scheme = Scheme.parse(values.get("Scheme") or values["Evaluator"])
    wording = values.get("Test mode", values.get("Evaluation mode", ""))
    mode = _MODES.match(wording)
    if not mode:
        raise SpecError(f"The test mode is not one of the Explorer's: {wording[:80]}")
    count, names = re.findall(r"(\d*)\s*(.*)", lines.get("Attributes", ""), re.DOTALL)[0]
    record = Record(
        scheme,
        "Select attributes" if "Evaluator" in values else tab_of(scheme),
        search=Scheme.parse(values["Search"]) if "Search" in values else None,
        folds=_integer(mode["folds"]),
        split=float(mode["split"].replace(",", ".")) if mode["split"] else None,
        has_test_file=bool(mode["file"]),
        test_rows=_integer(mode["rows"]),
        classes_to_clusters=bool(mode["classes"]),
        relation=plain(re.sub(r"-\n\s*", "-", lines["Relation"])) if "Relation" in lines else None,
        instances=_integer(values.get("Instances")),
        attributes=_integer(count),
        names="" if "[list of attributes omitted]" in plain(names) else names,
        ignored=lines.get("Ignored", ""),
        costs=cost_text(lines.get("Evaluation cost matrix", "")),
        # Only 3.6 left out the spaces that line the values up.
        old_release="3.6" if re.search(r"\b(Scheme|Search|mode):\S", text) else None,
    )
    # A block that is cut off above its test mode is taken to have had the Explorer's default.
    return replace(record, folds=10) if record.tab == "Classify" and not wording else record


def cost_text(printed: str) -> str | None:
    """Return a square matrix that WEKA has printed, as ``--costs`` takes it."""
    cells = re.split(r"[^\d\s.,E-]", printed)[0].replace(",", ".").split()
    size = round(len(cells) ** 0.5)
    if size * size != len(cells):
        raise SpecError(f"The cost matrix is not square: {plain(printed)[:80]}")
    rows = (" ".join(cells[size * row : size * (row + 1)]) for row in range(size))
    return f"[{'; '.join(rows)}]" if cells else None


def _integer(text: str | None) -> int | None:
    found = re.match(r"\d+", text or "")
    return int(found[0]) if found else None
