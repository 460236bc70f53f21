"""The data that the user gives: reading it, and holding its shape against the record's."""

import os
from collections.abc import Sequence
from typing import Any

from wekabridge import api
from wekabridge.studies.verify.printed import CORRELATION, plain
from wekabridge.studies.verify.record import Record
from wekabridge_arff import Dataset, read
from wekabridge_arff.errors import listed


def read_source(record: Record, data: api.DataLike, jars: Sequence[Any], **how: Any) -> Dataset:
    """Read the given data. Results show which column held labels, so numbers can stay numbers."""
    needs_no_scheme = record.tab in ("Cluster", "Associate") or (
        record.tab == "Classify" and record.has_results
    )
    if needs_no_scheme and isinstance(data, str | os.PathLike):
        kind = None if record.classes_to_clusters else "numeric"
        return read(data, class_kind=lambda: kind, **how)
    return api.as_dataset(data, [record.scheme], jars, **how)


def shape_problems(record: Record, data: Dataset, test: Dataset | None = None) -> list[str]:
    """Say how the data's rows and columns differ from the record's."""
    counts = [
        ("instances", record.instances, len(data)),
        ("attributes", record.attributes, len(data.attributes)),
        ("test instances", record.test_rows, record.test_rows if test is None else len(test)),
    ]
    problems = [
        f"The log has {logged} {noun}, and the data has {actual}."
        for noun, logged, actual in counts
        if logged not in (None, actual)
    ]
    logged, present = plain(record.names), plain(" ".join(data.names))
    if logged and logged != present and not record.ignored:
        if sorted(logged.split()) == sorted(present.split()):
            return [*problems, "The log lists the attributes in another order."]
        lacking = [name for name in logged_names(record) if name not in map(plain, data.names)]
        problems += [f"The data lacks {listed(lacking)}."] if lacking else []
    return problems


def logged_names(record: Record) -> list[str]:
    """Return the record's attributes, unless the paste has run their lines together."""
    names = list(filter(None, map(plain, record.names.splitlines())))
    return names if len(names) == record.attributes else []


def why_no_class(record: Record, data: Dataset) -> str:
    if record.printed.labels:
        wanted = f"has the log's class labels, {listed(record.printed.labels)}"
    else:
        wanted = "is numeric" if CORRELATION in record.printed.figures else "can be the log's class"
    found = f"No attribute of {data.source or 'the data'} {wanted}."
    return "\n".join([f"{found} If it is there, give --class.", *shape_problems(record, data)])
