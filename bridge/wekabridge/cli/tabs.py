"""``wekabridge filter``, ``cluster`` and ``associate``: the Explorer's other tabs."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from wekabridge.cli.options import (
    DataFile,
    Engine,
    Jars,
    Json,
    Math,
    OutFile,
    Reading,
    Release,
    all_jars,
    scheme_files,
)
from wekabridge.cli.output import Output, print_json, show

if TYPE_CHECKING:
    from wekabridge.api import WekaOptions


@dataclass(frozen=True)
class OnWeka:
    """The settings of WEKA's engine, for the commands that run on one core."""

    math: Math = None
    jars: Jars = None
    weka: Release = None

    @property
    def all_jars(self) -> list[Path]:
        return all_jars(self.jars, self.weka)

    def keywords(self) -> "WekaOptions":
        return {"math": self.math, "jars": self.all_jars}

    def inputs(self, *specs: str) -> list[Path]:
        """Return the jars, and the files that the option strings name."""
        return [*self.all_jars, *scheme_files(*specs)]


def filter(
    source: Annotated[
        Path, Argument(metavar="IN", help="An ARFF file, or a table such as CSV, Excel or Parquet.")
    ],
    target: OutFile,
    *,
    filters: Annotated[
        list[str],
        Option("--filter", metavar="SPEC", help='A filter, such as "Remove -R 1". Repeatable.'),
    ],
    test: Annotated[
        Path | None, Option(metavar="FILE", help="More rows to pass through the fitted filters.")
    ] = None,
    test_out: Annotated[
        Path | None, Option(metavar="FILE", help="Where to write the filtered --test rows.")
    ] = None,
    no_class: Annotated[
        bool, Option("--no-class", help="Filter the class like any other attribute.")
    ] = False,
    engine: Engine = "weka",
    on_weka: OnWeka,
    reading: Reading,
    json: Json = False,
) -> None:
    """Apply WEKA's filters to a table, keeping every digit.

    They are fitted on all of IN. To evaluate a classifier, give them to run instead, which fits
    them on each fold's training rows.
    """
    from wekabridge.api import explorer
    from wekabridge.errors import SpecError
    from wekabridge.report.blocks import note_blocks, wrote
    from wekabridge.report.data import data_blocks, data_record, notes_on
    from wekabridge_arff import write
    from wekabridge_arff.formats import check_writable, suffix_of
    from wekabridge_arff.outputs import all_or_none, check_outputs

    if (test is None) != (test_out is None):
        raise SpecError("--test and --test-out go together: one to read, and one to write.")
    targets = [target] if test_out is None else [target, test_out]
    check_outputs(targets, [source, test, *on_weka.inputs(*filters)])
    for each in targets:
        check_writable(each)
    data = reading.read(source, filters, on_weka.all_jars)
    batches = [data] if test is None else [data, reading.read_test(test, data, class_optional=True)]
    filtered = explorer.filter_batches(batches, filters, not no_class, engine, **on_weka.keywords())
    with all_or_none():
        for batch, each in zip(filtered, targets, strict=True):
            write(batch, each)
    notes = [*filtered[0].notes, *notes_on(filtered[0], suffix_of(target))]
    notes += [f"{test}: {note}" for batch in filtered[1:] for note in batch.passed_over]
    if not no_class and (lost := data.class_attribute.name) not in filtered[0].names:
        notes.append(f"The class {lost!r} is no longer among the attributes.")
    if json:
        tested = test_out and {"file": test_out, "rows": len(filtered[1])}
        outcome = {"relation": filtered[0].relation, "file": target, "test": tested, "notes": notes}
        print_json(data_record(filtered[0]) | outcome)
    else:
        show([*data_blocks(filtered[0]), *note_blocks(notes), wrote(*targets)])


def cluster(
    data_file: DataFile,
    *,
    clusterer: Annotated[
        str, Option(metavar="SPEC", help='A WEKA clusterer, such as "SimpleKMeans -N 3".')
    ] = "EM",
    classes_to_clusters: Annotated[
        bool,
        Option(
            "--classes-to-clusters",
            help="Hide the class, and compare the clusters with it. --class implies this.",
        ),
    ] = False,
    test: Annotated[
        Path | None, Option(metavar="FILE", help="Assign this file's rows to the clusters.")
    ] = None,
    split: Annotated[
        float | None, Option(metavar="PERCENT", help="Build on this share and assign the rest.")
    ] = None,
    seed: Annotated[int, Option(metavar="N", help="The seed of the split.")] = 1,
    assignments: Annotated[
        Path | None, Option(metavar="FILE", help="Save the tested rows with a cluster column.")
    ] = None,
    on_weka: OnWeka,
    reading: Reading,
    output: Output,
) -> None:
    """Cluster rows with any WEKA clusterer.

    As in the Explorer, the last column is an attribute like the others, unless you say otherwise.
    """
    from wekabridge.api import explorer
    from wekabridge.report.exploring import clustering_blocks, clustering_record
    from wekabridge_arff import write
    from wekabridge_arff.formats import check_writable
    from wekabridge_arff.outputs import check_outputs

    check_outputs([assignments, output.report], [data_file, test, *on_weka.inputs(clusterer)])
    if assignments is not None:
        check_writable(assignments)
    has_class = classes_to_clusters or reading.class_name is not None
    schemes = explorer.settling_last_column(clusterer, has_class)
    data = reading.read(data_file, schemes, on_weka.all_jars)
    tested = None if test is None else reading.read_test(test, data)
    found = explorer.cluster(
        data,
        clusterer,
        classes_to_clusters=has_class,
        test=tested,
        split=split,
        seed=seed,
        **on_weka.keywords(),
    )
    if assignments is not None:
        shown = data if tested is None else tested
        if reading.ignore and tested is None:  # An ignored column, such as an ID, is wanted here.
            shown = replace(reading, ignore=None).read(data_file, schemes, on_weka.all_jars)
        write(found.added_to(shown), assignments)
    output.present(found, lambda: clustering_record(found), clustering_blocks(found))
    output.name_written(assignments)


def associate(
    data_file: DataFile,
    *,
    associator: Annotated[
        str, Option(metavar="SPEC", help='A WEKA associator, such as "Apriori -N 20 -C 0.8".')
    ] = "Apriori",
    show_model: Annotated[bool, Option("--show-model", help="Also print WEKA's own text.")] = False,
    on_weka: OnWeka,
    reading: Reading,
    output: Output,
) -> None:
    """Find association rules with any WEKA associator."""
    from wekabridge.api import explorer
    from wekabridge.report.exploring import association_blocks, association_record
    from wekabridge_arff.outputs import check_outputs

    check_outputs([output.report], [data_file, *on_weka.inputs(associator)])
    data = reading.read(data_file, explorer.settling_last_column(associator, is_class=True))
    found = explorer.associate(data, associator, **on_weka.keywords())
    blocks = association_blocks(found, with_text=show_model)
    output.present(found, lambda: association_record(found), blocks)
