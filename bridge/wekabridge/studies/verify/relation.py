"""The filters that WEKA appends to a relation's name, each with its options run together."""

import re
from collections.abc import Iterator, Mapping

from wekabridge.engines.weka import WekaEngine
from wekabridge.errors import SpecError
from wekabridge.specs import Scheme
from wekabridge.studies.verify.printed import plain

#: Filters that apply one of their own first, which leaves its name before theirs.
_HELPERS = {"RemoveByName": "Remove", "RemoveType": "Remove", "RemoveUseless": "Remove"}


def logged_filters(relation: str | None) -> list[str]:
    """Return the text of each filter that was applied, in order."""
    texts: list[str] = []
    for text in re.split(r"-(?=weka\.filters\.)", plain(relation or ""))[1:]:
        name = short_name(text)
        if texts and short_name(texts[-1]) == _HELPERS.get(name):
            texts.pop()
        # The filters inside a MultiFilter have each left their own name.
        if name not in ("MultiFilter", "AllFilter"):
            texts.append(text)
    return texts


def other_filters(logged: str | None, given: str) -> list[str]:
    """Say so, if the given relation names filters that the logged one does not."""
    known = logged_filters(logged)
    others = [t for t in logged_filters(given) if t not in known and short_name(t) != "Remove"]
    if logged is None or not others:
        return []
    return [f"The data has been through {', '.join(others)}, and the log's had not."]


def short_name(text: str) -> str:
    return text.partition("-")[0].rpartition(".")[2]


def as_scheme(text: str, engine: WekaEngine) -> Scheme:
    """Part a filter's options by its own list of them."""
    name = text.partition("-")[0]
    own, passes_on, rest = text.removeprefix(name).partition("---")
    words = _parted(own, engine.ask("schemes.options_of", name), text)
    if passes_on:
        base = Scheme(name, words).value_of("-W")
        words += ("--", *_parted(f"-{rest}", engine.ask("schemes.options_of", base), text))
    # A stranger's log must not choose a file to write.
    if "-dictionary" in words:
        at = words.index("-dictionary")
        words = words[:at] + words[at + 2 :]
    return Scheme(name, words)


def _parted(options: str, flags: Mapping[str, int], text: str) -> tuple[str, ...]:
    words = next(partings(options, flags), None)
    if words is None:
        raise SpecError(f"The options of {text} are not among those of this release of WEKA.")
    return words


def partings(options: str, flags: Mapping[str, int]) -> Iterator[tuple[str, ...]]:
    """Yield each way to read the text as flags and their values, the shortest values first.

    ``flags`` says how many values each takes. None comes twice, so that a value may hold one.
    """
    if not options:
        yield ()
    for flag in sorted(filter(options.startswith, flags), key=len, reverse=True):
        rest, others = options[len(flag) :], {f: n for f, n in flags.items() if f != flag}
        # After a space, a hyphen starts an option of a scheme that is nested in this value.
        ends = [*(hyphen.start() for hyphen in re.finditer("(?<! )-", rest)), len(rest)]
        for end in ends if flags[flag] else [0]:
            own = (flag, rest[:end]) if flags[flag] else (flag,)
            yield from ((*own, *later) for later in partings(rest[end:], others))
