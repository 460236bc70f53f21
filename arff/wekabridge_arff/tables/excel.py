"""Excel and OpenDocument workbooks."""

from itertools import zip_longest

from python_calamine import CalamineError, CalamineWorkbook

from wekabridge_arff.errors import DataError, listed, shown, suggest
from wekabridge_arff.files import FilePath, open_binary
from wekabridge_arff.numbers import format_number
from wekabridge_arff.options import FileOptions
from wekabridge_arff.tables.assembly import assemble, text_columns
from wekabridge_arff.tables.extent import check_extent
from wekabridge_arff.tables.layout import Row, find_layout, sample_of
from wekabridge_arff.tables.numerals import decimal_mark
from wekabridge_arff.tables.table import Table


def read_workbook(path: FilePath, options: FileOptions) -> Table:
    """Read the named sheet, or the first that is not empty. Lines are the sheet's row numbers."""
    try:
        with open_binary(path) as file:
            check_extent(file)
            rows, notes = _sheet_rows(CalamineWorkbook.from_filelike(file), options.get("sheet"))
    except CalamineError as error:
        raise DataError(f"This is not a workbook that can be read: {error}.") from None
    layout = find_layout(sample_of(rows), options.get("header"))
    body = rows[layout.first_data :]
    data, more_notes = assemble(text_columns(body, layout), layout)
    # Real numbers are spelled with a point here, whatever the mark of numbers stored as text.
    by_column = zip_longest(*(row.cells for row in sample_of(body)), fillvalue="")
    decimal = options.get("decimal") or decimal_mark(by_column, ",")
    lines = [row.line for row in body]
    return Table(data, "text", lines.__getitem__, decimal, layout.has_names, notes + more_notes)


def _sheet_rows(book: CalamineWorkbook, wanted: str | None) -> tuple[list[Row], tuple[str, ...]]:
    names = book.sheet_names
    if wanted is not None and wanted not in names:
        raise DataError(f"There is no sheet named {shown(wanted)}.{suggest(wanted, names)}")
    for name in names if wanted is None else [wanted]:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        first_line = sheet.start[0] + 1 if sheet.start else 1
        cells = ([_text(cell) for cell in row] for row in sheet.to_python())
        rows = [row for row in map(Row._make, enumerate(cells, first_line)) if not row.is_blank]
        if rows:
            note = f"Read the sheet {shown(name)} of {listed(names)}; --sheet picks another."
            return rows, (note,) if wanted is None and len(names) > 1 else ()
    return [], ()


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    return format_number(cell) if isinstance(cell, float) else str(cell)
