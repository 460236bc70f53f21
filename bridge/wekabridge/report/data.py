"""What a data set holds: its types, gaps and class balance."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np

from wekabridge.report.blocks import Block, Facts, Paragraph, Table
from wekabridge.report.text import percent
from wekabridge_arff import Attribute, Dataset
from wekabridge_arff.errors import listed, shown
from wekabridge_arff.identifiers import likely_identifiers
from wekabridge_arff.shell import typed

_MOST_ROWS = 100


def class_counts(data: Dataset) -> dict[str, int]:
    """Return the rows of each class label, or nothing if the class is not nominal."""
    if data.class_attribute.kind != "nominal":
        return {}
    classes = data.column(data.class_index)
    counts = np.bincount(classes[~np.isnan(classes)].astype(np.intp), minlength=len(data.labels))
    return dict(zip(data.labels, counts.tolist(), strict=True))


def data_record(data: Dataset) -> dict[str, Any]:
    return {
        "rows": len(data),
        "attributes": [
            {"name": attribute.name, "type": attribute.kind, "missing": missing}
            | ({"labels": attribute.labels} if attribute.kind == "nominal" else {})
            for attribute, missing in zip(data.attributes, data.missing_counts(), strict=True)
        ],
        "class": data.class_attribute.name,
        "class_counts": class_counts(data),
        "likely_ids": likely_identifiers(data),
    }


def data_blocks(data: Dataset) -> Iterator[Block]:
    missing = data.missing_counts()
    kinds = Counter(attribute.kind for attribute in data.attributes)
    by_kind = ", ".join(f"{count:,} {kind}" for kind, count in kinds.items())
    yield Facts(
        [
            (
                "Rows",
                f"{len(data):,}" + ", sparse" * data.is_sparse + ", weighted" * data.is_weighted,
            ),
            ("Attributes", f"{len(data.attributes):,} ({by_kind})"),
            ("Missing values", f"{missing.sum():,}"),
            ("Class", f"{data.class_attribute.name} ({data.class_attribute.kind})"),
        ]
    )
    rows = [
        (attribute.name, _type(attribute), f"{count:,}")
        for attribute, count in zip(data.attributes[:_MOST_ROWS], missing, strict=False)
    ]
    yield Table(("Attribute", "Type", "Missing"), rows, align="ll")
    yield from _rest(len(data.attributes), "attributes")
    if counts := class_counts(data):
        total = sum(counts.values()) or np.nan
        balance = [
            (label, f"{count:,}", percent(count / total))
            for label, count in list(counts.items())[:_MOST_ROWS]
        ]
        yield Table(("Class", "Rows", "Share"), balance)
        yield from _rest(len(counts), "labels")


def notes_on(data: Dataset, suffix: str) -> Iterator[str]:
    """Yield what the user should know about the data once it is in a file of this format."""
    if suffix != ".parquet":
        yield from class_position_note(data)
    if suffix in (".csv", ".tsv") and any(each.weight != 1 for each in data.attributes):
        yield "The attributes' weights are left out: only ARFF and Parquet hold them."


def class_position_note(data: Dataset) -> Iterator[str]:
    if data.class_index != len(data.attributes) - 1:
        name = data.class_attribute.name
        yield (
            f"The class {shown(name)} is not the last attribute, and the file does not mark it. "
            f"Give WEKA -c {data.class_index + 1}, and wekabridge --class {typed(name)}."
        )


def _type(attribute: Attribute) -> str:
    if attribute.kind == "nominal":
        return f"nominal: {listed(attribute.labels, limit=4)}"
    return f"date: {attribute.date_format}" if attribute.date_format else attribute.kind


def _rest(count: int, noun: str) -> Iterator[Block]:
    if count > _MOST_ROWS:
        yield Paragraph(f"And {count - _MOST_ROWS:,} more {noun}, which --json lists.")
