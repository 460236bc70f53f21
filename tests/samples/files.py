"""Hypothesis strategies for awkward data sets, and a plain view of one to compare."""

import math
import zipfile

import numpy as np
from hypothesis import strategies as st
from scipy.sparse import csr_array

from wekabridge_arff import Attribute, Dataset

AWKWARD = [
    *("", "?", " ", " a ", "'", '"', "it's", "\\", "\\'", "a\\n", "{", "}", "{1}", "%", "5%", ","),
    *("\n", "\r", "\r\n", "\t", "\x00", "\x017", "\x7f", "\ufeffa", "\u2028", "è青🏺", "@data"),
    *("NA", "nan", "=1+1", "'=1", "-2", "01", "1.0", ";", "a;b", "'a'"),
]
PATTERNS = [
    *(None, "yyyy-MM-dd", "dd/MM/yy HH:mm", "EEE, d MMM yyyy h:mm:ss a z"),
    "yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
]
FLAT = ("numeric", "nominal", "string", "date")

texts = st.sampled_from(AWKWARD) | st.text(max_size=6)
doubles = st.floats(allow_nan=False) | st.sampled_from([1e-20, 0.1 + 0.2, 5e-324, -0.0, 2.0**63])
weights = st.just(1.0) | st.floats(0, 1e30)
instants = st.builds(
    lambda milliseconds, unit: milliseconds // unit * unit,
    st.integers(-(10**14), 10**15) | st.integers(0, 2 * 10**12),
    st.sampled_from([1, 1000, 86_400_000]),
)


@st.composite
def headers(draw, kinds, depth=0):
    attributes = []
    for name in draw(st.lists(texts, min_size=1, max_size=4, unique=True)):
        kind = draw(st.sampled_from(kinds if depth < 2 else FLAT))
        details = {"weight": draw(weights)}
        if kind == "nominal":
            details["labels"] = draw(st.lists(texts, min_size=1, max_size=4, unique=True))
        elif kind == "date":
            details["date_format"] = draw(st.sampled_from(PATTERNS))
        elif kind == "relational":
            details["attributes"] = draw(headers(kinds, depth + 1))
        attributes.append(Attribute(name, kind, **details))
    return attributes


@st.composite
def rows_under(draw, header, most=4):
    count, attributes, columns = draw(st.integers(0, most)), [], []
    for attribute in header:
        parts = dict(vars(attribute))
        if attribute.kind == "string":
            parts["labels"] = draw(st.lists(texts, min_size=1, max_size=3, unique=True))
        elif attribute.kind == "relational":
            parts["bags"] = draw(
                st.lists(rows_under(parts["attributes"], 2), min_size=1, max_size=2)
            )
        size = len(parts["labels"] or parts["bags"])
        cells = {"numeric": doubles, "date": instants}.get(attribute.kind)
        cells = st.integers(0, size - 1) if cells is None else cells
        columns.append(draw(st.lists(cells | st.just(math.nan), min_size=count, max_size=count)))
        attributes.append(Attribute(**parts))
    values = np.array(columns, float).T
    values = csr_array(values) if draw(st.booleans()) else values
    row_weights = draw(st.lists(weights, min_size=count, max_size=count))
    return Dataset(attributes, values, row_weights, draw(texts))


def datasets(kinds=(*FLAT, "relational")):
    return headers(kinds).flatmap(rows_under)


def rows_of(data):
    """Each cell as a label, a number, a bag's rows or None."""

    def value(attribute, cell):
        if math.isnan(cell):
            return None
        if attribute.kind == "relational":
            return rows_of(attribute.bags[int(cell)])
        return attribute.labels[int(cell)] if attribute.labels else cell

    return [list(map(value, data.attributes, row)) for row in data.dense().tolist()]


def contents(data):
    """All that a file has to keep. ``repr`` tells -0.0 from 0.0."""

    def declared(attribute):
        labels = attribute.labels if attribute.kind == "nominal" else ()
        inner = [declared(each) for each in attribute.attributes]
        return attribute.name, attribute.kind, labels, attribute.weight, inner

    def all_weights(data):
        bags = [
            all_weights(attribute.bags[int(cell)])
            for row in data.dense()
            for attribute, cell in zip(data.attributes, row, strict=True)
            if attribute.bags and not math.isnan(cell)
        ]
        return data.weights.tolist(), bags

    return [declared(each) for each in data.attributes], repr(rows_of(data)), all_weights(data)


def workbook(path, sheets):
    """Write the least that counts as an .xlsx file. Each table starts at B3."""

    def cell(place, value):
        if isinstance(value, bool):
            return f'<c r="{place}" t="b"><v>{value:d}</v></c>'
        if value == "#N/A":
            return f'<c r="{place}" t="e"><v>{value}</v></c>'
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'
        return "" if value is None else f'<c r="{place}"><v>{value}</v></c>'

    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    with zipfile.ZipFile(path, "w") as book:
        for name, rows in sheets.items():
            xml = "".join(
                f'<row r="{line}">'
                + "".join(cell(f"{letter}{line}", x) for letter, x in zip("BCD", row, strict=False))
                + "</row>"
                for line, row in enumerate(rows, 3)
            )
            content = f"<worksheet><sheetData>{xml}</sheetData></worksheet>"
            book.writestr(f"xl/worksheets/{name}.xml", content)
        listing = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in sheets)
        links = "".join(
            f'<Relationship Id="{name}" Type="{office}/worksheet" Target="worksheets/{name}.xml"/>'
            for name in sheets
        )
        root = f'<Relationship Id="a" Type="{office}/officeDocument" Target="xl/workbook.xml"/>'
        book.writestr("_rels/.rels", f"<Relationships>{root}</Relationships>")
        book.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        book.writestr(
            "xl/workbook.xml", f'<workbook xmlns:r="{office}"><sheets>{listing}</sheets></workbook>'
        )
    return path
