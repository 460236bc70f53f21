"""The readers' messages advise on command-line options. This words them for the page."""

import re

_QUOTED = r"""(?<!\w)(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
_WITH_AN_OPTION = rf"""(?:{_QUOTED}|[^.'"])*? --[a-z](?:{_QUOTED}|[^.])*"""
_CHOOSE_ENCODING = (
    "Choose the file's text encoding below. Excel's plain CSV has the Windows one for its "
    "language, such as Western."
)

_REWORDINGS = {
    r"the text is not in the expected encoding .*": (
        f"the text is not in the chosen encoding. {_CHOOSE_ENCODING}"
    ),
    r"Name the right encoding with --encoding\.": _CHOOSE_ENCODING,
    r"Name the decimal mark with --decimal .*": "Choose the decimal mark below.",
    r"Use --no-header if .*": "Choose below whether the first row is names or data.",
    r"use --no-header if this is data": "choose below that the first row is data",
    r"; --sheet picks another": ". You can choose another below",
    r"Found no table\. Name one of the sheets .*": "Found no table. Choose another sheet or file.",
    r"Leave it out with --ignore.*": "Delete that column.",
    rf"Keep the label with --nominal {_QUOTED}, or write": "Write",
    # The page has no other option, so the clause or sentence that offers one is left out.
    rf", or{_WITH_AN_OPTION}": "",
    rf"(?<=\.) [A-Z]{_WITH_AN_OPTION}\.?": "",
}


def for_page(message: str, file_name: str) -> str:
    """Return a message whose advice can be followed here. What it quotes stays as it is."""
    for advice, instead in _REWORDINGS.items():
        message = _replaced(message, advice, instead, f"{re.escape(file_name)}|{_QUOTED}")
    return message


def _replaced(message: str, advice: str, instead: str, spared: str) -> str:
    return re.sub(f"({spared})|{advice}", lambda found: found[1] or instead, message)
