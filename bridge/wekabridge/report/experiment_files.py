"""A comparison of classifiers as CSV and as LaTeX, in both of which names stay text."""

from collections.abc import Iterable
from os import PathLike

from wekabridge.report.experiment import (
    classifier_labels,
    data_names,
    figures,
    legend,
    mark,
    tally_row,
)
from wekabridge.report.text import printable
from wekabridge.studies.compare.result import COLUMNS, Experiment, Standing
from wekabridge_arff import atomic_write
from wekabridge_arff.tables import spreadsheet

_HIGHER, _LOWER = r"$\circ$", r"$\bullet$"
_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_{}"}
    # Braces part the pairs that TeX would join, such as -- and !`.
    | {character: f"{character}{{}}" for character in "-!?`',"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\texttt{\char34}",
    }
)


def write_csv(experiment: Experiment, path: str | PathLike[str]) -> None:
    """Write a row for each classifier on each data set."""
    rows = (
        [*(getattr(each, name) for name in COLUMNS), experiment.measure.name]
        for each in experiment.results
    )
    spreadsheet.write_csv(path, [*COLUMNS, "measure"], rows)


def write_latex(experiment: Experiment, path: str | PathLike[str]) -> None:
    """Write the table and its key, for ``\\input``. It needs no package."""
    labels = classifier_labels(experiment)
    caption = f"{experiment.measure.title}: mean and standard deviation over the folds."
    is_contest = len(labels) > 1
    if is_contest:
        caption += f" {legend(experiment, _HIGHER, _LOWER)}"
    lines = [
        r"\begin{table}",
        rf"\caption{{{caption}}}",
        r"\centering",
        rf"\begin{{tabular}}{{l{'r' * len(labels)}}}",
        r"\hline",
        _line(map(_text, ["Data", *labels])),
        r"\hline",
        *(
            _line([_text(name), *(_cell(experiment, each) for each in row)])
            for name, row in zip(data_names(experiment), experiment.table, strict=True)
        ),
        r"\hline",
        *([_line(tally_row(experiment)), r"\hline"] if is_contest else []),
        r"\end{tabular}",
        r"\par\smallskip\footnotesize\raggedright",
        *(rf"({n}) {_text(name)}\par" for n, name in enumerate(experiment.classifiers, 1)),
        r"\end{table}",
    ]
    with atomic_write(path) as file:
        file.write("".join(f"{line}\n" for line in lines).encode(errors="replace"))


def _cell(experiment: Experiment, standing: Standing) -> str:
    mean, deviation = figures(experiment, standing)
    sign = mark(experiment, standing, rf"\phantom{{{_HIGHER}}}", _HIGHER, _LOWER)
    return rf"${mean} \pm {deviation}$ {sign}"


def _line(cells: Iterable[str]) -> str:
    return " & ".join(cells) + r" \\"


def _text(name: str) -> str:
    """The braces keep a leading [ or * from being read as part of the line break before it."""
    return f"{{{printable(name).translate(_LATEX)}}}"
