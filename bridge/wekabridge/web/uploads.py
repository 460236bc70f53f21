"""What the page takes as a table, and what a visitor can say about how it was saved."""

import zipfile
from collections.abc import Mapping
from contextlib import suppress
from io import BytesIO
from pathlib import PurePath
from typing import Any, NamedTuple, cast

from python_calamine import CalamineError, CalamineWorkbook

from wekabridge_arff import DataError, MemoryFile
from wekabridge_arff.options import FileOptions
from wekabridge_arff.tables.workbook_checks import check_workbook

UPLOAD_MEGABYTES = 20
UPLOAD_BYTES = UPLOAD_MEGABYTES * 10**6
UPLOAD_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".arff")

_UNPACKED_MEGABYTES = 400


class Menu(NamedTuple):
    """One of the readers' options. ``choices`` has its values by their wording, default first."""

    option: str
    title: str
    choices: Mapping[str, Any]


MENUS = (
    Menu(
        "encoding",
        "Text encoding",
        {
            "UTF-8": None,
            "Western (Windows)": "cp1252",
            "Western (Mac)": "mac_roman",
            "Unicode text (UTF-16)": "utf-16",
            "Arabic": "cp1256",
            "Baltic": "cp1257",
            "Central European": "cp1250",
            "Chinese, simplified": "gb18030",
            "Chinese, traditional": "cp950",
            "Cyrillic": "cp1251",
            "Greek": "cp1253",
            "Hebrew": "cp1255",
            "Japanese": "cp932",
            "Korean": "cp949",
            "Thai": "cp874",
            "Turkish": "cp1254",
            "Vietnamese": "cp1258",
        },
    ),
    Menu("decimal", "Decimal mark", {"Automatic": None, "Point": ".", "Comma": ","}),
    Menu("header", "First row", {"Automatic": None, "Names": True, "Data": False}),
)


def file_options(form: Mapping[str, str]) -> FileOptions:
    chosen = {menu.option: menu.choices.get(form.get(menu.option, "")) for menu in MENUS}
    return cast(FileOptions, chosen | {"sheet": form.get("sheet") or None})


def check_format(upload: MemoryFile) -> None:
    if _suffix(upload) not in UPLOAD_SUFFIXES:
        raise DataError(f"{upload.name}: the page reads {', '.join(UPLOAD_SUFFIXES)} files.")
    # A workbook is a zip archive, which may be far larger inside.
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(BytesIO(upload.content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > _UNPACKED_MEGABYTES * 10**6:
            raise DataError(f"{upload.name} unpacks to over {_UNPACKED_MEGABYTES} MB, the limit.")


def sheet_names(upload: MemoryFile) -> list[str]:
    """Return a workbook's sheets. If it is damaged there are none, and reading it says why."""
    if _suffix(upload) == ".xlsx":
        with suppress(CalamineError, DataError, zipfile.BadZipFile):
            check_workbook(file := BytesIO(upload.content))
            return CalamineWorkbook.from_filelike(file).sheet_names
    return []


def _suffix(upload: MemoryFile) -> str:
    return PurePath(upload.name).suffix.lower()
