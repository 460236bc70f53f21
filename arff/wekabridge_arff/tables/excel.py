"""Excel and OpenDocument workbooks."""

from typing import BinaryIO
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from wekabridge_arff.errors import DataError, listed, shown, suggest
from wekabridge_arff.files import FilePath, open_binary
from wekabridge_arff.numbers import format_number
from wekabridge_arff.options import FileOptions
from wekabridge_arff.tables.assembly import assemble, text_columns
from wekabridge_arff.tables.layout import Row, find_layout, sample_of
from wekabridge_arff.tables.numerals import decimal_mark
from wekabridge_arff.tables.table import Table
from wekabridge_arff.tables.workbook_checks import check_sheet, check_workbook


def read_workbook(path: FilePath, options: FileOptions) -> Table:
    """Read the named sheet, or the first visible one with cells. Lines are its row numbers."""
    try:
        with open_binary(path) as file:
            rows, notes = _sheet_rows(file, options.get("sheet"))
    except (CalamineError, BadZipFile, ParseError) as error:
        raise DataError(f"This is not a workbook that can be read: {error}.") from None
    layout = find_layout(sample_of(rows), options.get("header"))
    body = rows[layout.first_data :]
    data = assemble(text_columns(body, layout), layout).derive(passed_over=notes + layout.notes)
    # Real numbers are spelled with a point here, whatever the mark of numbers stored as text.
    decimal = options.get("decimal") or decimal_mark((row.cells for row in sample_of(body)), ",")
    return Table(data, "text", [row.line for row in body].__getitem__, decimal, layout.unnamed)


def _sheet_rows(file: BinaryIO, wanted: str | None) -> tuple[list[Row], tuple[str, ...]]:
    check_workbook(file)
    book = CalamineWorkbook.from_filelike(file)
    names = book.sheet_names
    if wanted is not None and wanted not in names:
        raise DataError(f"There is no sheet named {shown(wanted)}.{suggest(wanted, names)}")
    visible = [x.name for x in book.sheets_metadata if x.visible == SheetVisibleEnum.Visible]
    for name in visible if wanted is None else [wanted]:
        check_sheet(file, name)
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        first_line = sheet.start[0] + 1 if sheet.start else 1
        cells = (list(map(_text, row)) for row in sheet.to_python(preserve_errors=True))
        if rows := [row for at in enumerate(cells, first_line) if not (row := Row(*at)).is_blank]:
            left = listed([other for other in names if other != name])
            note = f"Read the sheet {shown(name)} and left out {left}; --sheet picks another."
            return rows, (note,) if left and wanted is None else ()
    raise DataError(f"Found no table. Name one of the sheets {listed(names)} with --sheet.")


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return format_number(cell)
    if isinstance(cell, CellError):
        return cell.value
    return str(cell).upper() if isinstance(cell, bool) else str(cell)
