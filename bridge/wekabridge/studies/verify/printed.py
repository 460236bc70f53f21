"""The figures in WEKA's printed results, in the layouts of releases 3.4 to 3.9."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

# What word processors and web pages make of quotes, hyphens and spaces.
TYPOGRAPHY = str.maketrans(
    {
        **dict.fromkeys("\u201c\u201d\u201e", '"'),
        **dict.fromkeys("\u2018\u2019", "'"),
        **dict.fromkeys("\u2010\u2011\u2013\u2212", "-"),
        "\u2014": "--",
        "\xa0": " ",
        "\ufeff": "",
    }
)
CORRECT, INCORRECT = "Correctly Classified Instances", "Incorrectly Classified Instances"
CORRELATION, TOTAL = "Correlation coefficient", "Total Number of Instances"
AVERAGE = "Weighted Avg."
#: The columns of the details by class, in the order of ``ClassMeasures``.
DETAILS = ("TP Rate", "FP Rate", "Precision", "Recall", "F-Measure", "MCC", "ROC Area", "PRC Area")

_NUMBER = r"(?:-?\d+(?:[.,]\d+)?(?:E-?\d+)?|NaN|\?|-?Infinity)"
#: Each line of a summary, with the name of its second figure if it has one.
_SUMMARY = {
    **dict.fromkeys((CORRECT, INCORRECT, "UnClassified Instances"), "%"),
    **dict.fromkeys(("Kappa statistic", CORRELATION, "Total Cost", "Average Cost"), ""),
    **dict.fromkeys(("Mean absolute error", "Root mean squared error"), ""),
    **dict.fromkeys(("Relative absolute error", "Root relative squared error"), ""),
    **dict.fromkeys((TOTAL, "Ignored Class Unknown Instances", "K&B Relative Info Score"), ""),
    **dict.fromkeys(("K&B Information Score", "Complexity improvement (Sf)"), "per row"),
    **dict.fromkeys(("Class complexity | order 0", "Class complexity | scheme"), "per row"),
    "Coverage of cases (0.95 level)": "",
    "Mean rel. region size (0.95 level)": "",
    "Incorrectly clustered instances": "%",
    "Unclustered instances": "",
}
_METRIC = re.compile(rf"<?\s*\b(conf|lift|lev|conv|acc):\(({_NUMBER})\)>?(?: \[-?\d+\])?")


@dataclass(frozen=True)
class Figure:
    """A number that WEKA rounded to ``decimals`` places, or a text if that is None."""

    text: str
    decimals: int | None = None

    @property
    def value(self) -> float:
        return float(self.text.replace(",", ".").replace("?", "nan"))


@dataclass(frozen=True)
class Printed:
    """Figures by name, and what the confusion matrix says of the class."""

    figures: dict[str, Figure] = field(default_factory=dict)
    labels: tuple[str, ...] = ()
    class_totals: tuple[float, ...] = ()
    #: The tables that are there but cut short or out of shape.
    unread: tuple[str, ...] = ()


def plain(text: str) -> str:
    """Return a name or a line as it would survive being pasted."""
    return " ".join(text.translate(TYPOGRAPHY).split())


def cell_name(actual: str, predicted: str) -> str:
    return f"Confusion matrix: {actual} classified as {predicted}"


def read_printed(text: str) -> Printed:
    """Read one evaluation, selection, clustering or list of rules."""
    figures = dict((*_summary(text), *_selection(text), *_clusters(text), *_rules(text)))
    details, (labels, rows) = _details(text), _confusion(text)
    unread = []
    if "TP Rate" in text and (not details or (labels and not set(labels) <= set(details))):
        unread.append("the details by class")
    if "classified as" in text and not labels:
        unread.append("the confusion matrix")
    for label, line in details.items():
        figures |= {f"{label}: {column}": figure for column, figure in line.items()}
    for actual, row in zip(labels, rows, strict=True):
        figures |= {cell_name(actual, to): cell for to, cell in zip(labels, row, strict=True)}
    totals = tuple(sum(cell.value for cell in row) for row in rows)
    if not labels and AVERAGE in details:
        labels = tuple(label for label in details if label != AVERAGE)
    return Printed(figures, labels, totals, tuple(unread))


def _summary(text: str) -> Iterator[tuple[str, Figure]]:
    squeezed = plain(text)
    for name, second in _SUMMARY.items():
        line = rf"{re.escape(name)} ?:? ({_NUMBER})(?: (?:bits )?({_NUMBER}) ?(?:%|bits))?"
        if found := re.search(line, squeezed):
            yield name, Figure(found[1], 4)
            if second and found[2]:
                yield f"{name}, {second}", Figure(found[2], 4)


def _details(text: str) -> dict[str, dict[str, Figure]]:
    table = re.search(r"^ *(TP Rate.*Class) *$([^\0]*?)(?:^ *==|<-- classified|\Z)", text, re.M)
    if not table:
        return {}
    columns = re.findall("|".join(DETAILS), table[1])
    numbers = " ".join([f"({_NUMBER})"] * len(columns))
    lines = {}
    for line in map(plain, table[2].splitlines()):
        is_average = line.startswith(AVERAGE)
        row = f"{line.removeprefix(AVERAGE).strip()} {AVERAGE}" if is_average else line
        if found := re.fullmatch(f"{numbers} (.+)", row):
            *cells, label = found.groups()
            lines[label] = {name: Figure(c, 3) for name, c in zip(columns, cells, strict=True)}
    return lines


def _confusion(text: str) -> tuple[tuple[str, ...], list[list[Figure]]]:
    before, found, after = text.partition("<-- classified as")
    letters = before.rpartition("=")[2].split()
    count = len(letters) - letters.index("a") if found and "a" in letters else 0
    row = rf"((?:\s+{_NUMBER}){{{count}}})\s+\|"
    pattern = rf"{row}\s+[a-z]+ = (.*?)(?= *$|{row})"
    rows = re.findall(pattern, after, re.MULTILINE) if count else []
    if len(rows) != count:
        return (), []
    labels = tuple(plain(label) for _, label, _ in rows)
    return labels, [[Figure(cell, 2) for cell in cells.split()] for cells, _, _ in rows]


def _selection(text: str) -> Iterator[tuple[str, Figure]]:
    if found := re.search(r"Selected attributes: *((?:\d+,\s*)*\d*) *: *\d+", text):
        yield "Selected attributes", Figure("".join(found[1].split()))
    if found := re.search(rf"Merit of best subset found: *({_NUMBER})", text):
        yield "Merit of the best subset", Figure(found[1], 3)
    # GreedyStepwise prints a ranking's scores in the same way as Ranker.
    table = text.partition("Ranked attributes:")[2].partition("Selected attributes")[0]
    ranks = re.findall(rf"^ *({_NUMBER}) +\d+ (.+)", table, re.MULTILINE)
    decimals = max([3, *(len(re.sub(r"^[^.,]*[.,]?", "", score)) for score, _ in ranks)])
    for rank, (score, name) in enumerate(ranks, 1):
        yield f"Rank {rank}", Figure(plain(name))
        yield f"Rank {rank}: score", Figure(score, decimals)
    for count, number in re.findall(rf"^ *({_NUMBER})\( *\d+ *%\) +(\d+) ", text, re.MULTILINE):
        yield f"Attribute {number}: folds", Figure(count, 0)
    spread = rf"({_NUMBER}) *\+- *({_NUMBER})"
    for *cells, number in re.findall(rf"^ *{spread} +{spread} +(\d+) ", text, re.MULTILINE):
        names = ("average merit", "merit's deviation", "average rank", "rank's deviation")
        for name, cell, places in zip(names, cells, (3, 3, 1, 2), strict=True):
            yield f"Attribute {number}: {name}", Figure(cell, places)


def _clusters(text: str) -> Iterator[tuple[str, Figure]]:
    table = text.partition("Clustered Instances")[2]
    for number, size in re.findall(r"^ *(\d+) +(\d+) \( *\d+%\)", table, re.MULTILINE):
        yield f"Size of cluster {number}", Figure(size, 0)
    if found := re.search(rf"Log likelihood: ({_NUMBER})", table):
        yield "Log likelihood", Figure(found[1], 5)
    for counts, label in re.findall(r"^([ \d]+)\| (.+)", table, re.MULTILINE):
        yield f"Classes to clusters: {plain(label)}", Figure(plain(counts))
    for number, label in re.findall(r"^ *Cluster +(\d+) <-- (.+)", table, re.MULTILINE):
        yield f"Class of cluster {number}", Figure(plain(label))


def _rules(text: str) -> Iterator[tuple[str, Figure]]:
    rules = re.findall(r"^ *(\d+)\. (.* ==> .*)", text, re.MULTILINE)
    if rules or re.search(r"No (large itemsets and )?rules found", text):
        yield "Number of rules", Figure(str(len(rules)), 0)
    for number, rule in rules:
        yield f"Rule {number}", Figure(plain(_METRIC.sub("", rule)))
        for metric, value in _METRIC.findall(rule):
            yield f"Rule {number}: {metric}", Figure(value, 2)
