"""A command line that runs a WEKA scheme. It is only ever read, and no file it names is written."""

import re
import shlex

from wekabridge.errors import SpecError
from wekabridge.specs import Scheme
from wekabridge.studies.verify.record import Record, Tab, tab_of

COMMAND = re.compile(
    r"^.*?(?<![\w./\\])(?:weka\.Run\s+(?:-no-\w+\s+)*"
    r"|(?=weka\.(?:classifiers|clusterers|associations|attributeSelection|filters)\.))"
    r"(?P<words>[\w.]+\s(?:.*\s)?-[ti]\s.*)$",
    re.MULTILINE,
)
#: The options that belong to the way of testing and not to the scheme: with a value, and without.
_GENERAL: dict[Tab, tuple[str, str]] = {
    "Classify": (
        "-t -T -c -x -s -m -d -l -p -z -split-percentage -classifications -threshold-file "
        "-threshold-label -toggle",
        "-no-cv -preserve-order -v -o -i -k -r -g -distribution -force-batch-training "
        "-do-not-output-per-class-statistics -no-predictions -output-models-for-training-splits",
    ),
    "Select attributes": ("-i -c -s -x -n", ""),
    "Cluster": ("-t -T -c -x -s -d -l -p -g", "-force-batch-training"),
    "Associate": ("-t -g", ""),
}


def parse_command(line: str) -> Record:
    """Read a command from its scheme's name on."""
    name, *words = _words(line)
    if ".filters." in name:
        raise SpecError("This command only filters. Give the one that gave the result.")
    scheme = Scheme(_full_name(name))
    tab = tab_of(scheme)
    with_value, alone = (flags.split() for flags in _GENERAL[tab])
    general, own, remaining = {}, [], iter(words)
    for word in remaining:
        if word == "--":
            own += [word, *remaining]
        elif word in with_value or word in alone:
            general[word] = next(remaining, "") if word in with_value else ""
        else:
            own.append(word)
    if "-l" in general or (tab == "Cluster" and "-x" in general):
        flag = "-l, which loads a model," if "-l" in general else "-x for a clusterer"
        raise SpecError(f"A command with {flag} cannot be repeated.")
    try:
        return _record(Scheme(scheme.name, tuple(own)), tab, general)
    except ValueError as error:
        raise SpecError(f"The command has a word in place of a number: {error}.") from None


def _record(scheme: Scheme, tab: Tab, general: dict[str, str]) -> Record:
    selects = tab == "Select attributes"
    is_other_mode = general.keys() & {"-T", "-split-percentage", "-no-cv"}
    folds = general.get("-x", "10" if tab == "Classify" else None)
    position = general.get("-c", "last")
    return Record(
        scheme,
        tab,
        search=Scheme.parse(general["-s"]) if selects and "-s" in general else None,
        folds=None if is_other_mode or folds is None else int(folds),
        split=float(general["-split-percentage"]) if "-split-percentage" in general else None,
        has_test_file="-T" in general,
        seed=int(general.get("-n" if selects else "-s", 1)),
        preserve_order="-preserve-order" in general,
        cost_file=general.get("-m"),
        class_number={"first": 1, "last": -1}.get(position) or int(position),
        classes_to_clusters=tab == "Cluster" and "-c" in general,
    )


def _words(line: str) -> list[str]:
    """Split as a shell does, up to any redirection."""
    lexer = shlex.shlex(line, posix=True, punctuation_chars=">|;&")
    lexer.whitespace_split = True
    words: list[str] = []
    try:
        for word in lexer:
            if word and not word.strip(">|;&"):
                return words[:-1] if re.search(r"\s2>", line) and words[-1] == "2" else words
            words.append(word)
    except ValueError as error:
        raise SpecError(f"The command cannot be read: {error}.") from None
    return words


def _full_name(name: str) -> str:
    """``weka.Run`` takes short names, which do not say what kind of scheme they are."""
    from wekabridge.engines.weka.class_names import ClassNames
    from wekabridge.engines.weka.installation import Installation

    if name.startswith("weka."):
        return name
    matches = ClassNames(Installation.find("platform")).matches(name)
    return matches[0] if len(matches) == 1 else name
