"""Java's calendar in the US locale: Julian until 4 October 1582, weeks from Sunday."""

from collections.abc import Mapping

DAY = 86_400_000
_EPOCH = 2_440_588
_FIRST_GREGORIAN = -141_427
SUNDAY = 7


def day_number(year: int, month: int, day: int) -> int:
    """Return the days since 1970. The year before 1 is 0."""
    years, months = divmod(year * 12 + month - 3 + 4800 * 12, 12)
    julian = day + (153 * months + 2) // 5 + 365 * years + years // 4 - 32_083 - _EPOCH
    gregorian = julian - years // 100 + years // 400 + 38
    return gregorian if gregorian >= _FIRST_GREGORIAN else julian


def _civil(number: int) -> tuple[int, int, int]:
    centuries, days = 0, number + _EPOCH + 32_082
    if number >= _FIRST_GREGORIAN:
        centuries = (4 * (days - 38) + 3) // 146_097
        days -= 38 + 146_097 * centuries // 4
    years = (4 * days + 3) // 1461
    days -= 1461 * years // 4
    months = (5 * days + 2) // 153
    year = 100 * centuries + years - 4800 + months // 10
    return year, months + 3 - 12 * (months // 10), days - (153 * months + 2) // 5 + 1


def _since_sunday(number: int) -> int:
    return (number + 4) % 7


def _week_start(number: int) -> int:
    return number - _since_sunday(number)


def fields_at(instant: int) -> dict[str, int]:
    """Return the value of each of SimpleDateFormat's letters at an instant."""
    number, time = divmod(instant, DAY)
    year, month, day = _civil(number)
    hour = time // 3_600_000
    week_year = year + (number >= _week_start(day_number(year + 1, 1, 1)))
    return {
        "G": int(year > 0),
        "y": year if year > 0 else 1 - year,
        "Y": week_year,
        "M": month,
        "d": day,
        "D": number - day_number(year, 1, 1) + 1,
        "w": (number - _week_start(day_number(week_year, 1, 1))) // 7 + 1,
        "W": (number - _week_start(day_number(year, month, 1))) // 7 + 1,
        "F": (day - 1) // 7 + 1,
        "u": _since_sunday(number) or SUNDAY,
        "a": hour // 12,
        "H": hour,
        "k": hour or 24,
        "K": hour % 12,
        "h": hour % 12 or 12,
        "m": time // 60_000 % 60,
        "s": time // 1000 % 60,
        "S": time % 1000,
    }


def instant_of(fields: Mapping[str, int]) -> int | None:
    """Return the instant that has all these fields, or None if there is none."""
    get = fields.get
    hour = get("H", get("k", get("h", get("K", 0)) % 12 + 12 * get("a", 0)) % 24)
    time = ((hour * 60 + get("m", 0)) * 60 + get("s", 0)) * 1000 + get("S", 0)
    instant = _day_of(fields) * DAY + time
    return instant if fields.items() <= fields_at(instant).items() else None


def _day_of(fields: Mapping[str, int]) -> int:
    get = fields.get
    year = get("y", get("Y", 1970))
    year = year if get("G", 1) else 1 - year
    first = day_number(year, get("M", 1), 1)
    weekday = get("u", SUNDAY) % 7
    if "Y" in fields or ("w" in fields and "d" not in fields):
        return _week_start(day_number(get("Y", year), 1, 1)) + 7 * (get("w", 1) - 1) + weekday
    if "d" in fields:
        return day_number(year, get("M", 1), fields["d"])
    if "D" in fields:
        return day_number(year, 1, 1) + fields["D"] - 1
    if "W" in fields:
        return _week_start(first) + 7 * (fields["W"] - 1) + weekday
    if "F" in fields or "u" in fields:
        return first + (weekday - _since_sunday(first)) % 7 + 7 * (get("F", 1) - 1)
    return first
