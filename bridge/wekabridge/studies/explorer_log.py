"""The "Run information" block that WEKA's Explorer prints above each result."""

import re
from dataclasses import dataclass, replace

from wekabridge.algorithms.pipelines import as_pipeline
from wekabridge.errors import SpecError
from wekabridge.specs import Scheme
from wekabridge_arff import DataError, Dataset

# What word processors and web pages make of quotes, hyphens and spaces.
_TYPOGRAPHY = str.maketrans(
    {
        **dict.fromkeys("\u201c\u201d\u201e", '"'),
        **dict.fromkeys("\u2010\u2011\u2013\u2212", "-"),
        "\u2014": "--",
        "\ufeff": "",
    }
)
_MARGIN = re.compile(r"^(?:[^\S\n]*(?:>|#|%|//))*[^\S\n]*(?:```.*|~~~.*)?", re.MULTILINE)
_START = re.compile(r"(?<!Subset )(?<!Attribute )\b(?:Scheme|Evaluator) ?: ?(?=[\w.]+)")
_KEY = re.compile(
    r"\b(Scheme|Evaluator|Search|Relation|Instances|Attributes|(?:Test|Evaluation) mode) ?:"
)
_REMOVAL = "weka.filters.unsupervised.attribute.Remove-"


@dataclass(frozen=True)
class LoggedRun:
    """The settings in a block from the Classify or the Select attributes tab.

    ``mode`` is the block's own wording. What the block does not say is None.
    """

    classifier: Scheme | None = None
    evaluator: Scheme | None = None
    search: Scheme | None = None
    mode: str = ""
    seed: int | None = None
    class_number: int | None = None
    relation: str | None = None
    instances: int | None = None
    attributes: int | None = None
    names: str = ""

    @property
    def folds(self) -> int | None:
        return _integer(r"^(\d+) ?-? ?fold", self.mode)

    @property
    def split(self) -> float | None:
        match = re.match(r"split (\d+(?:[.,]\d+)?) ?%", self.mode)
        return float(match[1].replace(",", ".")) if match else None

    @property
    def on_training_data(self) -> bool:
        return bool(re.match(r"evaluate on (all )?training data", self.mode))

    @property
    def on_supplied_test(self) -> bool:
        return self.mode.startswith("user supplied test set")

    def check_data(self, data: Dataset, test: Dataset | None = None) -> None:
        """Refuse data that is not what the Explorer had, since the numbers would differ."""
        test_rows = _integer(r"^user supplied test set: ?(\d+)", self.mode)
        counts = [
            ("instances", self.instances, len(data)),
            ("attributes", self.attributes, len(data.attributes)),
            ("test instances", test_rows, test_rows if test is None else len(test)),
        ]
        problems = [
            f"The log has {logged} {noun}, and the data has {actual}."
            for noun, logged, actual in counts
            if logged not in (None, actual)
        ]
        if self.relation is not None:
            problems += self._filter_problems(data)
        listed, present = self.names.split(), " ".join(data.names).split()
        if listed != present and sorted(listed) == sorted(present):
            problems.append("The log lists the attributes in another order.")
        if problems:
            raise DataError("\n".join(problems))

    def _filter_problems(self, data: Dataset) -> list[str]:
        logged, applied = _filters(self.relation or ""), _filters(data.relation)
        # Where the remaining names match, the same columns were removed, by whatever means.
        if self.names.split() == " ".join(data.names).split():
            logged, applied = (
                [name for name in names if not name.startswith(_REMOVAL)]
                for names in (logged, applied)
            )
        if logged == applied:
            return []
        return [
            f"The Explorer's data had been through {', '.join(logged) or 'no filter'}, "
            f"and this data through {', '.join(applied) or 'no filter'}."
        ]


def parse_log(text: str) -> LoggedRun:
    """Read a block as people paste it: quoted, indented, wrapped, or amid other output."""
    text = _MARGIN.sub("", text.translate(_TYPOGRAPHY))
    # A line may be wrapped between an option's hyphen and its letter.
    text = " ".join(re.sub(r"(?<=\s-)\r?\n", "", text).split())
    starts = [match.start() for match in _START.finditer(text)]
    ends = [*starts[1:], len(text)]
    runs = {_parse_block(text[start:end]) for start, end in zip(starts, ends, strict=False)}
    if not runs:
        raise SpecError(
            "There is no 'Scheme:' or 'Evaluator:' line. "
            "Save the Explorer's output, from '=== Run information ===' on, as plain UTF-8 text."
        )
    if len(runs) > 1:
        raise SpecError(f"There are {len(runs)} different runs. Keep the one to repeat.")
    return runs.pop()


def _parse_block(text: str) -> LoggedRun:
    _, *parts = _KEY.split(text.partition("===")[0])
    values = {key: value.strip() for key, value in zip(parts[::2], parts[1::2], strict=True)}
    schemes = {
        key: Scheme.parse(values[key]) for key in ("Scheme", "Evaluator", "Search") if key in values
    }
    count, _, names = values.get("Attributes", "").partition(" ")
    run = LoggedRun(
        classifier=schemes.get("Scheme"),
        evaluator=schemes.get("Evaluator"),
        search=schemes.get("Search"),
        mode=values.get("Test mode", values.get("Evaluation mode", "")),
        seed=_integer(r"=== Attribute selection \d+ fold [^=]*seed: (-?\d+)", text),
        class_number=_integer(r"\(supervised, Class \(nominal\): (\d+)", text),
        relation=values.get("Relation"),
        instances=_integer(r"^(\d+)", values.get("Instances", "")),
        attributes=_integer(r"^(\d+)", count),
        names=names,
    )
    if run.mode and not (run.folds or run.split or run.on_training_data or run.on_supplied_test):
        raise SpecError(f"The test mode is not one of the Explorer's: {run.mode[:80]}")
    return _unwrapped(run)


def _unwrapped(run: LoggedRun) -> LoggedRun:
    """Take AttributeSelectedClassifier apart, so that either engine can run its pieces."""
    pipeline = None if run.classifier is None else as_pipeline(run.classifier)
    if pipeline is None or pipeline.selector is None or pipeline.filters:
        return run
    return replace(run, classifier=pipeline.classifier, **vars(pipeline.selector))


def _filters(relation: str) -> list[str]:
    """Return the filters, with their options, that WEKA has appended to a relation's name."""
    return re.split(r"-(?=weka\.filters\.)", "".join(relation.split()))[1:]


def _integer(pattern: str, text: str) -> int | None:
    match = re.search(pattern, text)
    return int(match[1]) if match else None
