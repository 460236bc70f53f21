"""Excel and OpenDocument workbooks."""

from typing import BinaryIO, NamedTuple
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
from wekabridge_arff.tables.table import Picker, Table
from wekabridge_arff.tables.workbook_checks import check_sheet, check_workbook
from wekabridge_arff.tables.workbook_parts import padded_cells


class _Sheet(NamedTuple):
    name: str
    rows: list[Row]
    first_column: int
    notes: tuple[str, ...]


def read_workbook(path: FilePath, options: FileOptions, free_text: Picker) -> Table:
    """Read the named sheet, or the first visible one with cells. Lines are its row numbers."""
    try:
        with open_binary(path) as file:
            sheet = _read_sheet(file, options.get("sheet"))
            layout = find_layout(sample_of(sheet.rows), options.get("header"))
            body = sheet.rows[layout.first_data :]
            data = assemble(text_columns(body, layout), layout)
            places = {layout.names.index(name) for name in free_text(data.names)}
            if places and _restore_zeros(file, sheet, places):
                data = assemble(text_columns(body, layout), layout)
    except (CalamineError, BadZipFile, ParseError) as error:
        raise DataError(f"This is not a workbook that can be read: {error}.") from None
    data = data.derive(passed_over=sheet.notes + layout.notes)
    # Real numbers are spelled with a point here, whatever the mark of numbers stored as text.
    decimal = options.get("decimal") or decimal_mark((row.cells for row in sample_of(body)), ",")
    return Table(data, "text", [row.line for row in body].__getitem__, decimal, layout.unnamed)


def _read_sheet(file: BinaryIO, wanted: str | None) -> _Sheet:
    check_workbook(file)
    book = CalamineWorkbook.from_filelike(file)
    names = book.sheet_names
    if wanted is not None and wanted not in names:
        raise DataError(f"There is no sheet named {shown(wanted)}.{suggest(wanted, names)}")
    visible = [x.name for x in book.sheets_metadata if x.visible == SheetVisibleEnum.Visible]
    for name in visible if wanted is None else [wanted]:
        check_sheet(file, name)
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        first_line, first_column = (place + 1 for place in sheet.start or (0, 0))
        cells = (list(map(_text, row)) for row in sheet.to_python(preserve_errors=True))
        if rows := [row for at in enumerate(cells, first_line) if not (row := Row(*at)).is_blank]:
            left = listed([other for other in names if other != name])
            note = f"Read the sheet {shown(name)} and left out {left}; --sheet picks another."
            return _Sheet(name, rows, first_column, (note,) if left and wanted is None else ())
    raise DataError(f"Found no table. Name one of the sheets {listed(names)} with --sheet.")


def _restore_zeros(file: BinaryIO, sheet: _Sheet, places: set[int]) -> bool:
    """In these columns, spell an ID that is shown as 00001 like that. Return whether any was."""
    by_line, is_changed = dict(sheet.rows), False
    for line, column, digits in padded_cells(file, sheet.name):
        place = column - sheet.first_column
        if place in places and line in by_line and (text := by_line[line][place]).isdigit():
            by_line[line][place], is_changed = text.zfill(digits), True
    return is_changed


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return format_number(cell)
    if isinstance(cell, CellError):
        return cell.value
    return str(cell).upper() if isinstance(cell, bool) else str(cell)
