"""Refusing a workbook whose stray cell would make a sheet too large for memory.

The reader fills the whole rectangle up to the farthest value, and aborts the process if it cannot.
"""

import re
import zipfile
from contextlib import suppress
from typing import BinaryIO

from wekabridge_arff.errors import DataError
from wekabridge_arff.limits import MAX_SHEET_CELLS

_NARROW_COLUMNS = 26
_WIDE_CELL = re.compile(rb'c r="([A-Z]{2,3})\d+"[^>/]*>')
_ROW = re.compile(rb'row [^>]*?\br="(\d+)"')


def check_extent(file: BinaryIO) -> None:
    """Look into an .xlsx or .xlsm file, and leave any other to the reader."""
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(file) as archive:
        for name in archive.namelist():
            if name.startswith("xl/worksheets/") and name.endswith(".xml"):
                _check_sheet(archive.read(name))
    file.seek(0)


def _check_sheet(xml: bytes) -> None:
    last_value = max(xml.rfind(b"v>"), xml.rfind(b"is>"))
    last_row = _ROW.match(xml, max(0, xml.rfind(b"row ", 0, last_value)))
    letters = max(set(_WIDE_CELL.findall(xml)), key=_column_number, default=b"")
    columns = max(_NARROW_COLUMNS, _column_number(letters))
    if last_row and int(last_row[1]) * columns > MAX_SHEET_CELLS:
        raise DataError(
            f"A sheet has values as far as row {int(last_row[1]):,} and column "
            f"{letters.decode() or 'Z'}, which spans over {MAX_SHEET_CELLS:,} cells. "
            "Delete any stray cells, or save the table as CSV."
        )


def _column_number(letters: bytes) -> int:
    return sum(26**place * (letter - ord("A") + 1) for place, letter in enumerate(letters[::-1]))
