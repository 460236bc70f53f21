"""Uploads as people save them, the advice when one is refused, and downloads for Excel."""

import ast
import html
import re
from io import BytesIO
from pathlib import Path

import pytest
from python_calamine import CalamineWorkbook

import wekabridge as wb
import wekabridge_arff
from wekabridge.web import downloads
from wekabridge.web.advice import for_page
from wekabridge.web.app import create_app
from wekabridge.web.uploads import MENUS

HEADER = [wb.Attribute("size"), wb.Attribute("age", "nominal", ("10-14", "âgé"))]
DATA = wb.Dataset(HEADER, [[1, 0], [1.5, 0], [2, 0], [1000, 1], [1500, 1], [2000, 1]])


@pytest.fixture(scope="module")
def upload():
    client = create_app(wb.fit(DATA, classifier="DecisionStump", engine="native")).test_client()
    return lambda content, name="new.csv", **form: client.post(
        "/table", data={"table": (BytesIO(content), name), **form}
    )


def problem(reply):
    assert reply.status_code == 422
    return html.unescape(re.search('role="alert".*?>(.*?)<', reply.text)[1])


@pytest.mark.parametrize(
    ("content", "advice", "choice"),
    [
        (
            "id,size\né,2\n".encode("cp1252"),
            "text encoding below",
            {"encoding": "Western (Windows)"},
        ),
        ("id\tsize\né\t2\n".encode("utf-16"), "encoding", {"encoding": "Unicode text (UTF-16)"}),
        (b"id\tsize\na\t1,500\n", "decimal mark below", {"decimal": "Comma"}),
        (b"1.5\n2\n1\n", "first row is names or data", {"header": "Data"}),
    ],
)
def test_the_advice_can_be_followed(upload, content, advice, choice):
    assert advice in problem(upload(content, "new.txt"))
    assert upload(content, "new.txt", **choice).text.splitlines()[1].endswith(",10-14,1,0")


def test_every_encoding_on_the_menu_is_known(upload):
    for wording, encoding in MENUS[0].choices.items():
        assert upload("size\n2\n".encode(encoding or "utf-8"), encoding=wording).status_code == 200


def readers_messages():
    """Return each text in the readers' source that names an option, with 'x' for its blanks."""
    for path in Path(wekabridge_arff.__file__).parent.rglob("*.py"):
        # Only a LUCS-KDD file, which the page does not take, has --items.
        if path.stem == "lucs":
            continue
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        inner = {part for node in nodes if isinstance(node, ast.JoinedStr) for part in node.values}
        for node in nodes:
            if isinstance(node, ast.JoinedStr | ast.Constant) and node not in inner:
                parts = getattr(node, "values", [node])
                text = "".join(
                    str(x.value) if isinstance(x, ast.Constant) else "'x'" for x in parts
                )
                if re.search(" --[a-z]", text):
                    yield text


def test_no_message_of_the_readers_keeps_an_option():
    messages = list(readers_messages())
    assert len(messages) > 15
    for message in messages:
        reworded = for_page(message, "new.csv")
        assert "--" not in reworded
        assert reworded.startswith(message[:10])
        assert reworded.endswith(".")


def test_the_rest_of_the_advice_and_the_users_text_stay():
    kept = "a. B --sheet.csv, line 2: 'x, or y --z' is unclear. Write dates as yyyy-mm-dd"
    message = f"{kept}, or keep them as text with --nominal 'a.b'."
    assert for_page(message, "a. B --sheet.csv") == f"{kept}."


def test_a_csv_with_accents_is_marked_as_utf_8(upload):
    assert upload(b"size\n2000\n").data.startswith("\ufeffrow,predicted,p_10-14,p_âgé".encode())


def test_a_workbook_keeps_each_cell_as_it_was(upload):
    ids = ["007", "1234567890123456789", "=1+1", "<é&>", "_x0041_", "a\x01b", "1e5"]
    lines = "".join(f"{each},{number},{2000 if number else 2}\n" for number, each in enumerate(ids))
    reply = upload(f"id,visit,size\n{lines}".encode(), format="xlsx")
    assert CalamineWorkbook.from_filelike(BytesIO(reply.data)).get_sheet_by_index(
        0, load_merged_cells=False
    ).to_python() == [
        ["row", "id", "visit", "predicted", "p_10-14", "p_âgé"],
        [1, "007", 0, "10-14", 1, 0],
        *([number + 1, ids[number], number, "âgé", 0, 1] for number in range(1, len(ids))),
    ]


def test_a_workbook_has_more_than_26_columns_but_no_more_than_excel_holds(upload, monkeypatch):
    names = [f"c{number}" for number in range(60)]
    content = f"size,{','.join(names)}\n2{',x' * 60}\n".encode()
    book = CalamineWorkbook.from_filelike(BytesIO(upload(content, format="xlsx").data))
    assert book.get_sheet_by_index(0, load_merged_cells=False).to_python()[0][1:61] == names
    monkeypatch.setattr(downloads, "_MOST_COLUMNS", 60)
    assert "Download CSV" in problem(upload(content, format="xlsx"))


def test_a_damaged_workbook_is_refused(upload):
    assert "not a workbook that can be read" in problem(upload(b"PK and no more", "new.xlsx"))
