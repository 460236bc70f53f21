"""Reading what calamine does not tell out of an Excel workbook's zipped parts."""

import re
from collections.abc import Iterator
from typing import BinaryIO
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

_STYLED_NUMBER = re.compile(
    rb'[<:]c (?![^>]*\bt="[^n])(?=[^>]*\bs="(\d+)")[^>]*?\br="([A-Z]{1,3})(\d{1,9})"'
)
_ONLY_ZEROS = re.compile("0{2,30}")
# The kinds of record in an .xlsb file, by Microsoft's [MS-XLSB].
_ROW, _CELLS_WITH_VALUES, _SHEET = 0, range(2, 12), 156


def is_zip(file: BinaryIO) -> bool:
    """zipfile.is_zipfile would also accept an .xls file, for the zipped theme inside it."""
    file.seek(0)
    return file.read(2) == b"PK"


def xlsx_sheet(file: BinaryIO, name: str) -> bytes:
    """Return a sheet's XML, which is empty if the file is not .xlsx or .xlsm."""
    sheets = _xml(file, "xl/workbook.xml").iterfind(".//{*}sheet")
    ids = [v for x in sheets if x.get("name") == name for k, v in x.items() if k.endswith("}id")]
    return _linked(file, "xl/_rels/workbook.xml.rels", ids)


def xlsb_cells(file: BinaryIO, name: str) -> Iterator[tuple[int, int]]:
    """Yield the row and column, from 1, of each value in a sheet, if the file is .xlsb."""
    ids = []
    for kind, record in _records(_part(file, "xl/workbook.bin")):
        if kind == _SHEET:
            link, rest = _counted_text(record[8:])
            ids += [link] if _counted_text(rest)[0] == name else []
    row = 1
    for kind, record in _records(_linked(file, "xl/_rels/workbook.bin.rels", ids)):
        if kind == _ROW:
            row = int.from_bytes(record[:4], "little") + 1
        elif kind in _CELLS_WITH_VALUES:
            yield row, int.from_bytes(record[:4], "little") + 1


def padded_cells(file: BinaryIO, name: str) -> Iterator[tuple[int, int, int]]:
    """Yield the row, column and digit count of each .xlsx number with a format such as 00000."""
    styles = _xml(file, "xl/styles.xml")
    codes = {x.get("numFmtId"): x.get("formatCode", "") for x in styles.iterfind("{*}numFmts/*")}
    digits = {
        style: len(code)
        for style, each in enumerate(styles.iterfind("{*}cellXfs/*"))
        if _ONLY_ZEROS.fullmatch(code := codes.get(each.get("numFmtId"), ""))
    }
    for cell in _STYLED_NUMBER.finditer(xlsx_sheet(file, name) if digits else b""):
        if int(cell[1]) in digits:
            yield int(cell[3]), column_number(cell[2]), digits[int(cell[1])]


def column_number(letters: bytes) -> int:
    return sum(26**place * (letter - ord("A") + 1) for place, letter in enumerate(letters[::-1]))


def _part(file: BinaryIO, member: str) -> bytes:
    if is_zip(file) and member in (archive := ZipFile(file)).namelist():
        return archive.read(member)
    return b""


def _xml(file: BinaryIO, member: str) -> Element:
    return fromstring(_part(file, member) or b"<absent/>")


def _linked(file: BinaryIO, links: str, ids: list[str]) -> bytes:
    targets = [x.get("Target", "").lstrip("/") for x in _xml(file, links) if x.get("Id") in ids]
    members = ZipFile(file).namelist() if targets else []
    return b"".join(_part(file, member) for member in members if member.endswith(tuple(targets)))


def _records(content: bytes) -> Iterator[tuple[int, bytes]]:
    """Yield each record's kind and body. A record begins with its kind and its size."""
    place = 0
    while place < len(content):
        kind, place = _seven_bit_number(content, place)
        size, place = _seven_bit_number(content, place)
        yield kind, content[place : place + size]
        place += size


def _seven_bit_number(content: bytes, place: int) -> tuple[int, int]:
    """Return a number, low bits first, and its end. A byte's top bit says that another follows."""
    number = 0
    for shift, byte in enumerate(content[place : place + 4]):
        number |= (byte & 0x7F) << 7 * shift
        place += 1
        if byte < 0x80:
            break
    return number, place


def _counted_text(record: bytes) -> tuple[str, bytes]:
    """Return the text that follows its length at the start of ``record``, and the rest."""
    end = 4 + 2 * int.from_bytes(record[:4], "little")
    return record[4:end].decode("utf-16-le", "replace"), record[end:]
