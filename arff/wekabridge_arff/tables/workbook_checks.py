"""Looking into a workbook for what its reader, calamine, would not survive or report.

calamine fills the whole rectangle up to the farthest value, and aborts the process if it cannot.
It does so for every sheet of an .ods file on opening it, and for an Excel sheet on request.
"""

import re
from typing import BinaryIO
from zipfile import ZipFile

from wekabridge_arff.errors import DataError, shown
from wekabridge_arff.files import check_packing
from wekabridge_arff.limits import MAX_SHEET_CELLS, MAX_THIN_SHEET_CELLS
from wekabridge_arff.tables.workbook_parts import column_number, is_zip, xlsb_cells, xlsx_sheet

_ODS_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell|)(?=[\s/>])([^>]*+)>")
_ODS_REPEATS = re.compile(rb'-repeated="(\d{1,18})"')
_XLSX_CELL = re.compile(rb'[<:]c [^>]*?\br="([A-Z]{1,3})(\d{1,9})"[^>/]*+>')
# A formula whose result is empty text has the type "str".
_XLSX_BARE_FORMULA = re.compile(
    rb'<c (?![^>]*t="str")[^>]*?\br="(\w+)"[^>]*+><f[^>]*+>(?:[^<]*+</f>)?(?:<v ?/>|<v></v>)?</c>'
)


def check_workbook(file: BinaryIO) -> None:
    if is_zip(file):
        archive = ZipFile(file)
        for member in archive.infolist():
            check_packing(member.file_size, member.compress_size)
        if "content.xml" in archive.namelist():
            _check_ods(archive.read("content.xml"))
    file.seek(0)


def check_sheet(file: BinaryIO, name: str) -> None:
    """Look into a sheet of an .xlsx, .xlsm or .xlsb file."""
    rows = columns = values = 0
    for row, column in xlsb_cells(file, name):
        rows, columns, values = max(rows, row), max(columns, column), values + 1
    _check_span(rows, columns, values)
    xml = xlsx_sheet(file, name)
    last_row, letters = b"0", set()
    for cell in _XLSX_CELL.finditer(xml):
        letters.add(cell[1])
        last_row = cell[2]
    _check_span(int(last_row), max(map(column_number, letters), default=0), xml.count(b"c>"))
    if b"<f" in xml and (formula := _XLSX_BARE_FORMULA.search(xml)):
        raise DataError(
            f"The cell {formula[1].decode()} of the sheet {shown(name)} has a formula and no "
            "value. Open the workbook in a spreadsheet program and save it, which stores values."
        )


def _check_ods(xml: bytes) -> None:
    rows = columns = widest = values = 0
    for tag in _ODS_TAG.finditer(xml):
        repeats = int(found[1]) if (found := _ODS_REPEATS.search(tag[2])) else 1
        if not tag[1]:
            rows = widest = values = 0
        elif tag[1] == b"-row":
            rows, columns = rows + repeats, 0
        else:
            columns += repeats
            if b"value-type" in tag[2]:
                widest, values = max(widest, columns), values + repeats
                _check_span(rows, widest, values)


def _check_span(rows: int, columns: int, values: int) -> None:
    if rows * columns > min(MAX_SHEET_CELLS, max(MAX_THIN_SHEET_CELLS, 100 * values)):
        raise DataError(
            f"A sheet has values as far as row {rows:,} and column {columns:,}, which is over "
            "the limit. Delete any stray cells, or save the table as CSV."
        )
