import csv
import gzip
import io
import struct
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from samples.files import rows_of, workbook
from wekabridge_arff import DataError, files, read
from wekabridge_arff.tables import delimited


@pytest.mark.parametrize("name", ["a.csv.gz", "a.arff.gz"])
@pytest.mark.parametrize(("piece", "message"), [(b"1", "A line has over"), (b"\n", "500 times")])
def test_a_gz_file_that_unpacks_to_too_much_is_refused(saved, monkeypatch, name, piece, message):
    monkeypatch.setattr(files, "MAX_PACKED_LINE", 200_000)
    with pytest.raises(DataError, match=f"{name}: .*{message}"):
        read(saved(gzip.compress(piece * 10_000_000), name))


def test_a_gz_file_of_ordinary_lines_may_be_larger(saved, monkeypatch):
    monkeypatch.setattr(files, "MAX_PACKED_LINE", 100)
    text = "x,c\n" + "".join(f"{row},a\n" for row in range(5000))
    assert len(read(saved(gzip.compress(text.encode()), "a.csv.gz"))) == 5000


@pytest.mark.parametrize("place", ["XFD900000", "ALL40000"])
def test_a_stray_cell_far_from_the_table_is_refused(tmp_path, place):
    table = [["a", "class"], [1, "x"]]
    plain = workbook(tmp_path / "plain.xlsx", {"pots": table, "jars": table})
    cell = f'<row r="{place[3:]}"><c r="{place}"><v>1</v></c></row></sheetData>'.encode()
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(tmp_path / "stray.xlsx", "w") as target:
        for name in source.namelist():
            xml = source.read(name)
            target.writestr(name, xml.replace(b"</sheetData>", cell) if "pots" in name else xml)
    with pytest.raises(DataError, match=f"stray.xlsx: .* row {int(place[3:]):,} and column"):
        read(tmp_path / "stray.xlsx")
    assert len(read(tmp_path / "stray.xlsx", sheet="jars")) == 1


def binary_workbook(path, sheets):
    """Write the least that counts as an .xlsb file. A sheet has texts by row and column, from 0."""

    def record(kind, body=b""):
        return (
            bytes([kind] if kind < 128 else [kind % 128 + 128, kind // 128])
            + bytes([len(body)])
            + body
        )

    def text(value):
        return struct.pack("<I", len(value)) + value.encode("utf-16-le")

    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    listing, links = b"", ""
    with zipfile.ZipFile(path, "w") as book:
        for name, cells in sheets.items():
            listing += record(156, bytes(8) + text(name) + text(name))
            links += f'<Relationship Id="{name}" Type="{office}/worksheet" '
            links += f'Target="worksheets/{name}.bin"/>'
            rows = b"".join(
                record(0, struct.pack("<I", row) + bytes(13))
                + record(6, struct.pack("<II", column, 0) + text(value))
                for (row, column), value in cells.items()
            )
            content = record(129) + record(148, bytes(16)) + record(145) + rows + record(146)
            book.writestr(f"xl/worksheets/{name}.bin", content)
        root = f'<Relationship Id="a" Type="{office}/officeDocument" Target="xl/workbook.bin"/>'
        book.writestr("_rels/.rels", f"<Relationships>{root}</Relationships>")
        book.writestr("xl/_rels/workbook.bin.rels", f"<Relationships>{links}</Relationships>")
        book.writestr(
            "xl/workbook.bin", listing + record(144) + record(157, bytes(26)) + record(132)
        )
    return path


def test_a_stray_cell_in_a_binary_workbook_is_refused(tmp_path):
    table = {(0, 0): "a", (0, 1): "class", (1, 0): "1", (1, 1): "x"}
    path = binary_workbook(tmp_path / "a.xlsb", {"pots": table | {(9999, 999): "x"}, "jars": table})
    with pytest.raises(DataError, match=r"a.xlsb: .* row 10,000 and column 1,000"):
        read(path)
    assert rows_of(read(path, sheet="jars")) == [[1, "x"]]


def test_a_class_has_at_most_two_thousand_labels(saved):
    path = saved("x,c\n" + "".join(f"1,case {row}\n" for row in range(2001)))
    with pytest.raises(DataError, match=r"2,001 labels, over the limit of 2,000.*--class"):
        read(path)
    assert len(read(path, string="c")) == len(read(path, class_name="x")) == 2001


def test_a_long_cell_leaves_the_csv_modules_limit_alone(saved):
    before = csv.field_size_limit()
    data = read(saved(f'note,c\n"{"a" * 200_000}",x\n'))
    assert (data.attributes[0].labels, csv.field_size_limit()) == (("a" * 200_000,), before)


@given(st.lists(st.lists(st.text("a,\"' \r\n", max_size=4), min_size=1, max_size=3), max_size=4))
def test_rows_are_cut_as_the_csv_module_cuts_them(rows):
    written = io.StringIO()
    csv.writer(written).writerows(rows)
    reader = csv.reader(io.StringIO(written.getvalue(), newline=""), skipinitialspace=True)
    expected, line = [], 1
    for cells in reader:
        expected += [(line, cells)] if "".join(cells).strip() else []
        line = reader.line_num + 1
    assert list(delimited._rows(written.getvalue(), delimited.Dialect(","))) == expected
