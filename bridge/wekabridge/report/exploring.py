"""Clusters and association rules, as blocks and as the objects that ``--json`` prints."""

from collections.abc import Iterator
from dataclasses import asdict

from wekabridge.report.blocks import Block, Facts, Heading, Table, Verbatim, note_blocks
from wekabridge.report.provenance import math_text
from wekabridge.report.records import Record, origin
from wekabridge.report.text import counted, duration, fixed, percent, trimmed
from wekabridge.results.associations import Associations
from wekabridge.results.clustering import ClassesToClusters, Clustering


def clustering_blocks(found: Clustering) -> Iterator[Block]:
    yield from _opening(found, names_class=found.classes_to_clusters is not None)
    yield Heading("Model of all the rows")
    yield Verbatim(found.model)
    if found.split_model is not None:
        yield Heading("Model of the training part")
        yield Verbatim(found.split_model)
    yield Heading("Clusters of the tested rows")
    total, unassigned = len(found.rows), len(found.rows) - sum(found.sizes)
    sizes = [*enumerate(found.sizes), *([("none", unassigned)] if unassigned else [])]
    rows = [(str(number), f"{size:,}", percent(size / total)) for number, size in sizes]
    yield Table(("Cluster", "Rows", "Share"), rows)
    if found.log_likelihood is not None:
        yield Facts([("Log likelihood", trimmed(found.log_likelihood, 5))])
    if found.classes_to_clusters is not None:
        yield from _matching_blocks(found.classes_to_clusters, total)


def _matching_blocks(matching: ClassesToClusters, total: int) -> Iterator[Block]:
    yield Heading("Classes to clusters")
    rows = [
        (str(number), "no class" if label is None else label, *(f"{n:,}" for n in counts))
        for number, (label, counts) in enumerate(
            zip(matching.classes, matching.counts.T, strict=True)
        )
    ]
    yield Table(("Cluster", "Stands for", *matching.labels), rows, "ll")
    share = percent(matching.incorrect / total)  # As in WEKA, rows with no class count too.
    yield Facts([("Incorrectly clustered", f"{matching.incorrect:,} ({share})")])


def clustering_record(found: Clustering) -> Record:
    matching = found.classes_to_clusters
    return {
        "model": found.model,
        "split_model": found.split_model,
        "evaluation": found.evaluation,
        "sizes": found.sizes,
        "rows": found.rows + 1,
        "assignments": found.assignments,
        "log_likelihood": found.log_likelihood,
        "classes_to_clusters": matching and asdict(matching) | {"incorrect": matching.incorrect},
        "ignored": found.ignored,
        "seconds": found.seconds,
        **origin(found.provenance),
    }


def association_blocks(found: Associations, *, with_text: bool = True) -> Iterator[Block]:
    yield from _opening(found, names_class=False)
    if found.rules:
        yield Heading("Rules")
        metrics = [name.capitalize() for name in found.rules[0].metrics]
        rows = [
            (
                ", ".join(rule.premise),
                ", ".join(rule.consequence),
                f"{rule.support:,}",
                *(fixed(value, 3) for value in rule.metrics.values()),
            )
            for rule in found.rules
        ]
        yield Table(("If", "Then", "Rows", *metrics), rows, "ll")
    if with_text or not found.rules:
        yield Heading("Model")
        yield Verbatim(found.model)


def association_record(found: Associations) -> Record:
    rules = found.rules and [rule.as_row() for rule in found.rules]
    return {
        "rules": rules,
        "model": found.model,
        "seconds": found.seconds,
        **origin(found.provenance),
    }


def _opening(found: Clustering | Associations, *, names_class: bool) -> Iterator[Block]:
    data, items = found.provenance.data, []
    if data is not None:
        items.append(("Data", f"{data.name}, {counted(data.rows, 'row')}"))
        items += [("Class", data.class_name)] * names_class
    items += [(name.capitalize(), value) for name, value in found.provenance.options.items()]
    items.append(("Engine", f"WEKA, {duration(found.seconds)}"))
    yield Facts([*items, ("Math", math_text(found.provenance.math))])
    yield from note_blocks(found.notes)
