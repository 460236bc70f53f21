"""Dates as people write them in tables."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

import numpy as np

from wekabridge_arff.dates.calendar import DAY, day_number
from wekabridge_arff.dates.pattern import compile_pattern
from wekabridge_arff.matrix import Doubles

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)
_YEAR_1000 = day_number(1000, 1, 1) * DAY
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:|\Z)")
_DATE_LIKE = re.compile(r"\w{1,9}[-/. ] ?\w{1,9}[-/., ] ?\d")
# "yy" reads four digits too. With points or dashes, two digits are more likely a version or code.
_DAYS = (
    *("yyyy-M-d", "yyyy/M/d", "yyyy.M.d", "d/M/yy", "M/d/yy", "d.M.yyyy", "d-M-yyyy", "M-d-yyyy"),
    *("d MMM yy", "d-MMM-yy", "MMM d, yyyy", "MMM d yyyy"),
)
_TIMES = (" H:mm", " H:mm:ss", " h:mm a", " h:mm:ss a", ", H:mm", ", H:mm:ss")
_SAMPLE = 3


def date_readings(texts: Sequence[str]) -> list[Doubles]:
    """Return the instants under each spelling that fits the first texts, with NaN for misfits."""
    sample = [text for text in texts[:_SAMPLE] if _DATE_LIKE.match(text)]
    if any(_parse_iso(text) is not None for text in sample):
        return [np.array([_parse_iso(text) for text in texts], np.float64)]
    spellings = [day for day in _DAYS if any(_parse(day, text) is not None for text in sample)]
    return [np.array([_parse(day, text) for text in texts], np.float64) for day in spellings]


def _parse_iso(text: str) -> int | None:
    if not _ISO.match(text):
        return _parse("yyyy-M-d", text)
    try:
        moment = datetime.fromisoformat(text.removesuffix(" UTC"))
    except ValueError:
        return None
    return (moment.replace(tzinfo=moment.tzinfo or UTC) - _EPOCH) // _MILLISECOND


def _parse(day: str, text: str) -> int | None:
    for time in _TIMES if ":" in text else ("",):
        instant = compile_pattern(day + time).parse(text)
        if instant is not None and instant >= _YEAR_1000:
            return instant
    return None
