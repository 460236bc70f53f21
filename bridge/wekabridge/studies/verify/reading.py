"""Finding the one run in a text, as people paste it: quoted, indented, or amid other output."""

import re
from dataclasses import replace
from pathlib import Path

from wekabridge.errors import SpecError
from wekabridge.studies.verify.command import COMMAND, parse_command
from wekabridge.studies.verify.explorer_log import START, cost_text, parse_header
from wekabridge.studies.verify.printed import TYPOGRAPHY, plain, read_printed
from wekabridge.studies.verify.record import Record
from wekabridge_arff.files import FilePath

_HEADING = re.compile(r"==+ ([A-Z][^=\n]*?) ==+")
_MARGIN = re.compile(r"^((?: *(?:>|#|%|//))+) *(?:Scheme|Evaluator|(?:\$ )?java)\b", re.MULTILINE)
_PARTS_OF_RESULTS = ("Summary", "Detailed Accuracy", "Confusion Matrix")
_MODEL = re.compile(r"(Classifier|Clustering) model \(full")
_RESULTS = re.compile(
    r"(Stratified cross|Cross)-validation|(Evaluation|Error|Model and evaluation) on "
    r"|Attribute [Ss]election|Associator model|Clustering stats"
)
_ON_TRAINING = re.compile(r"Error on training data|.* stats for training|.* on all input data")


def read_record(path: FilePath) -> Record:
    try:
        return parse_record(Path(path).read_text("utf-8", errors="replace"))
    except SpecError as error:
        raise SpecError(f"{path}: {error}") from None


def parse_record(text: str) -> Record:
    text = _unquoted(text)
    # Every log has a Scheme or Evaluator line, and no command's output does.
    starts = list(START.finditer(text))
    if not starts:
        text = re.sub(r" [\\^] *\n", " ", text)
        starts = list(COMMAND.finditer(text))
    if not starts:
        raise SpecError(
            "There is no 'Scheme:' or 'Evaluator:' line, and no WEKA command. Save the Explorer's "
            "output from '=== Run information ===' on, or the command above its output, "
            "as plain UTF-8 text."
        )
    ends = [*(start.start() for start in starts[1:]), len(text)]
    runs = [_split(start, text[:end]) for start, end in zip(starts, ends, strict=True)]
    if (count := len({repr(header) for header, _ in runs})) > 1:
        raise SpecError(f"There are {count} different runs. Keep the one to repeat.")
    first, *others = (_with_output(*run) for run in runs)
    if any(other.has_results and other.printed != first.printed for other in others):
        reason = "later results of the same settings, which differ from the first"
        return replace(first, passed_over=(*first.passed_over, reason))
    return first


def _unquoted(text: str) -> str:
    text = text.translate(TYPOGRAPHY).replace("\r\n", "\n").replace("\t", " ")
    if margin := _MARGIN.search(text):
        text = re.sub(rf"(?m)^{re.escape(margin[1])}", "", text)
    return re.sub(r"(?m)^ *(```|~~~).*", "", text)


def _split(start: re.Match[str], text: str) -> tuple[Record, str]:
    """Return a run's settings and its output."""
    if start.re is COMMAND:
        return parse_command(start["words"]), text[start.end() :]
    header, mark, output = text[start.start() :].partition("===")
    return parse_header(header), mark + output


def _with_output(record: Record, output: str) -> Record:
    sections = _sections(output)
    results = [(title, text) for title, text in sections if _RESULTS.match(title)]
    if record.tab == "Associate" or not results:
        # Rules have no heading on the command line, and people paste a summary without its own.
        wanted = [
            text.partition("Time taken to build")[2] if _MODEL.match(title) else text
            for title, text in sections
            if not title.startswith("Re-evaluation")
        ]
        results = [("", "\n".join(wanted))]
    is_tested_apart = record.is_shuffled or record.has_test_file
    apart = [text for title, text in results if is_tested_apart and _ON_TRAINING.match(title)]
    printed = read_printed("\n".join(text for _, text in results if text not in apart))
    on_training = read_printed("\n".join(apart))
    passed_over = [f"{name}, which is cut short or out of shape" for name in printed.unread]
    if any(title.startswith("Re-evaluation") for title, _ in sections):
        passed_over.append("the re-evaluations, which were made later on other files")
    if any(title.startswith("Predictions") for title, _ in sections):
        passed_over.append("the predictions for single rows")
    # The classifier's own text may hold a selection, whose class number is of other columns.
    selecting = plain(output) if record.tab == "Select attributes" else ""
    seed = re.search(r"Attribute selection \d+ fold [^=]*seed: (-?\d+)", selecting)
    number = re.search(r"\(supervised, Class \(\w+\): (\d+)", selecting)
    models = [text for title, text in sections if _MODEL.match(title)]
    costs = [text for title, text in sections if title == "Evaluation Cost Matrix"]
    return replace(
        record,
        printed=printed,
        on_training=on_training,
        seed=int(seed[1]) if seed else record.seed,
        class_number=int(number[1]) if number else record.class_number,
        costs=cost_text(costs[0]) if costs else record.costs,
        model=models[0].partition("Time taken to build")[0] if models else selecting,
        old_release=_release(output) or record.old_release,
        passed_over=tuple(passed_over),
    )


def _sections(output: str) -> list[tuple[str, str]]:
    """Return each heading with its text. Subheadings stay in the text that they are part of."""
    before, *parts = _HEADING.split(output)
    sections = [("", before)]
    for title, text in zip(parts[::2], parts[1::2], strict=True):
        last, so_far = sections[-1]
        in_model = bool(_MODEL.match(last)) and "Time taken to build" not in so_far
        is_selection = title.startswith("Attribute Selection")
        if title.startswith(_PARTS_OF_RESULTS) or (in_model and is_selection):
            sections[-1] = last, f"{so_far}=== {title} ==={text}"
        else:
            sections.append((title, text))
    return sections


def _release(output: str) -> str | None:
    if "Coverage of cases" in output:
        return "3.7"
    if "F-Measure" not in output or "MCC" in output:
        return None
    return "3.6" if "ROC Area" in output else "3.4"
