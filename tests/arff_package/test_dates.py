import numpy as np
import pytest

from plain_java import in_java
from wekabridge_arff.dates.bulk import format_dates, parse_dates

PATTERNS = [
    *("yyyy-MM-dd", "yyyy-MM-dd'T'HH:mm:ss", "yyyyMMddHHmmssSSS", "d/M/yy", "y.M.d G", "yyyy-DDD"),
    *("EEEE, MMMM d, yyyy h:mm a", "EEE LLL dd kk:mm:ss z yyyy", "K 'o''clock' a", "HH:mm:ss.S Z"),
    *("YYYY-'W'ww-u", "yyyy-MM W E", "yyyy-MM F E", "yyyy-MM-dd HH:mm X", "yyyy''MM", "yyyy-ww"),
]
ZONES = [
    *("UTC", "GMT", "GMT+1", "GMT+01:00", "GMT-8:30", "+0100", "-0330", "+01:00", "Z", "PST"),
    *("PDT", "EST", "EDT", "CST", "CDT", "MST", "MDT", "CET", "CEST", "EET", "EEST", "WET"),
    *("BST", "JST"),
]
SPELLINGS = {
    "yyyy-MM-dd": [
        *("2019-4-7", " 2019- 4- 7", "2019-02-29", "2020-02-29", "1900-02-29", "1500-02-29"),
        *("1582-10-04", "1582-10-10", "1582-10-15", "0000-01-01", "19-01-01", "12000-01-01"),
        *("2019-13-01", "2019-00-10", "2019/04/07", "2019-04", "", "2019-0a-01"),
    ],
    "yyyyMMdd": ["2000011", "200001011", "20001301"],
    "d/M/yy": ["1/2/03", "1/2/99", "1/2/2003", "1/2/3"],
    "EEE MMM d yyyy": ["Mon jan 3 2000", "Tue Jan 3 2000", "monday January 3 2000"],
    "h:mm a": ["12:00 AM", "0:00 AM", "1:05 pm", "13:00 PM"],
    "HH:mm:ss": ["24:00:00", "23:59:60", "7:5:3"],
    "yyyy-MM-dd z": [f"2000-{month}-01 {zone}" for month in ("01", "07") for zone in ZONES],
    "yyyy XXX": ["2000 Z", "2000 +05:30", "2000 +0530", "2000 -24:00"],
}


def java_format(pattern, instants):
    from jpype import JClass

    java = JClass("java.text.SimpleDateFormat")(pattern)
    return [str(java.format(JClass("java.util.Date")(instant))) for instant in instants]


def java_parse(pattern, texts):
    from jpype import JClass

    instants = []
    for text in texts:
        java = JClass("java.text.SimpleDateFormat")(pattern)
        java.setLenient(False)
        date = java.parse(text, JClass("java.text.ParsePosition")(0))
        instants.append(float("nan") if date is None else float(date.getTime()))
    return instants


@pytest.mark.parametrize("pattern", PATTERNS)
@pytest.mark.parametrize("span", [(-(10**13), 4 * 10**12), (-6 * 10**13, -(10**13) * 1.3)])
def test_dates_are_written_and_read_as_java_does(pattern, span):
    instants = np.random.default_rng(1).integers(*span, 150)
    texts = in_java(java_format, pattern, instants.tolist())
    assert format_dates(pattern, instants.astype(float)) == texts
    np.testing.assert_array_equal(parse_dates(pattern, texts), in_java(java_parse, pattern, texts))


@pytest.mark.parametrize(("pattern", "texts"), SPELLINGS.items(), ids=SPELLINGS)
def test_odd_spellings_are_read_or_refused_as_java_does(pattern, texts):
    np.testing.assert_array_equal(parse_dates(pattern, texts), in_java(java_parse, pattern, texts))


def test_a_week_year_with_a_day_of_the_month_is_refused():
    # Java ignores the month and day here, and gives 30 December 2018.
    assert np.isnan(parse_dates("YYYY-MM-dd", ["2019-04-06"])).all()
