"""Predictions as files that Excel opens as they are meant.

Excel reads a CSV file by the computer's language, and makes 7 of the ID 007 and a date of the
label 10-14. In a workbook each cell has its type, so nothing is left to guess.
"""

import math
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import chain
from string import ascii_uppercase
from typing import NamedTuple
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from wekabridge.models.predicted_rows import PredictedRows, PredictedValues
from wekabridge_arff import DataError, Dataset
from wekabridge_arff.dataset import Column
from wekabridge_arff.recode import columns

_SPREADSHEET = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f"{_SCHEMAS}/spreadsheetml/2006/main"
_LINKS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_LINK = (
    f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">'
    f'<Relationship Id="rId1" Type="{_LINKS}/{{}}" Target="{{}}"/></Relationships>'
)
_FIXED_PARTS = {
    "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
    '<Default Extension="rels" '
    'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    f'<Override PartName="/xl/workbook.xml" ContentType="{_SPREADSHEET}.sheet.main+xml"/>'
    f'<Override PartName="/xl/worksheets/sheet1.xml" ContentType="{_SPREADSHEET}.worksheet+xml"/>'
    "</Types>",
    "_rels/.rels": _LINK.format("officeDocument", "xl/workbook.xml"),
    "xl/workbook.xml": f'<workbook xmlns="{_MAIN}" xmlns:r="{_LINKS}"><sheets>'
    '<sheet name="predictions" sheetId="1" r:id="rId1"/></sheets></workbook>',
    "xl/_rels/workbook.xml.rels": _LINK.format("worksheet", "worksheets/sheet1.xml"),
}

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_TEXT = 2**20 - 1, 2**14, 2**15 - 1
#: Text that Excel shows unchanged once it is a number.
_PLAIN_NUMBER = re.compile(r"(?=.{1,11}\Z)(?:0|-?(?:[1-9][0-9]*|0(?=\.))(?:\.[0-9]*[1-9])?)")
#: A workbook spells as _x0001_ what XML cannot hold, and the start of any text that looks so.
_NEEDS_CODE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


class Download(NamedTuple):
    name: str
    media_type: str
    content: bytes


def as_csv(rows: PredictedRows | PredictedValues) -> Download:
    """Return what ``wekabridge predict`` writes. Excel needs a mark to take accents as UTF-8."""
    rows.write_csv(file := BytesIO())
    text = file.getvalue()
    return Download("predictions.csv", "text/csv", text if text.isascii() else BOM_UTF8 + text)


def as_workbook(rows: PredictedRows | PredictedValues) -> Download:
    table = rows.to_dataset()
    if len(table) > _MOST_ROWS or len(table.names) > _MOST_COLUMNS:
        raise DataError(
            f"Excel holds {_MOST_ROWS:,} rows of {_MOST_COLUMNS:,} columns at most. Download CSV."
        )
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, xml in _FIXED_PARTS.items():
            archive.writestr(name, xml)
        with archive.open("xl/worksheets/sheet1.xml", "w") as sheet:
            sheet.writelines(map(str.encode, _sheet(table)))
    return Download("predictions.xlsx", f"{_SPREADSHEET}.sheet", file.getvalue())


def _sheet(table: Dataset) -> Iterator[str]:
    letters = list(map(_letters, range(len(table.names))))
    yield (
        f'<worksheet xmlns="{_MAIN}"><cols>'
        f'<col min="1" max="{len(letters)}" width="16" customWidth="1"/></cols><sheetData>'
    )
    body = zip(*map(_cells, columns(table)), strict=True)
    for number, row in enumerate(chain([tuple(map(_text_cell, table.names))], body), 1):
        cells = (
            f'<c r="{at}{number}"{cell}</c>' for at, cell in zip(letters, row, strict=True) if cell
        )
        yield f'<row r="{number}">{"".join(cells)}</row>'
    yield "</sheetData></worksheet>"


def _cells(column: Column) -> Iterable[str]:
    """Return each cell's XML from after its address, or nothing for a missing value."""
    attribute, values = column
    if not attribute.has_labels:
        return map(_number_cell, values)
    are_numbers = all(map(_PLAIN_NUMBER.fullmatch, attribute.labels))
    cells = [_number_cell(float(x)) if are_numbers else _text_cell(x) for x in attribute.labels]
    return ("" if math.isnan(code) else cells[int(code)] for code in values)


def _number_cell(number: float) -> str:
    if math.isinf(number):
        return _text_cell(str(number))
    return "" if math.isnan(number) else f"><v>{float(number)!r}</v>"


def _text_cell(text: str) -> str:
    if len(text) > _LONGEST_TEXT:
        raise DataError(f"Excel holds {_LONGEST_TEXT:,} characters in a cell. Download CSV.")
    coded = _NEEDS_CODE.sub(lambda found: f"_x{ord(found[0]):04X}_", escape(text))
    return f' t="inlineStr"><is><t xml:space="preserve">{coded}</t></is>'


def _letters(column: int) -> str:
    before, last = divmod(column, len(ascii_uppercase))
    return (_letters(before - 1) if before else "") + ascii_uppercase[last]
