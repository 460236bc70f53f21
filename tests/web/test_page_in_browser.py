"""``wekabridge serve`` as a process, used through a real browser."""

import csv
import re
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import psutil
import pytest
from playwright.sync_api import expect
from python_calamine import CalamineWorkbook
from werkzeug.serving import make_server

import wekabridge as wb
from wekabridge.cli import main
from wekabridge.web.app import create_app
from wekabridge.web.uploads import UPLOAD_BYTES

NAMES = wb.load_wisconsin().names[:-1]
CASE = dict(zip(NAMES, ["6", "3", "3", "1", "2", "", "4", "3", "1"], strict=True))
UPLOADS = Path(__file__).parents[1] / "arff_package" / "faults"
PHONE = {"width": 390, "height": 664}
ACCENTED = f"name,{','.join(NAMES)}\nZoë,5,1,1,1,2,1,3,1,1\n".encode("cp1252")
LONG_LABELS = tuple(f"Invasive ductal carcinoma, grade {n}, with nodes involved" for n in (1, 2))

# Temporary files vanish as they are made, so the server itself has to tell of them.
TELLING_OF_WRITES = """
import os, sys
from wekabridge.cli import main

def tell(event, arguments):
    if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
        print("writes", arguments[0], flush=True)

sys.addaudithook(tell)
main()
"""


@contextmanager
def serving(*arguments):
    command = [sys.executable, "-Bc", TELLING_OF_WRITES, "serve", *map(str, arguments), "--port=0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, **pipes) as process:
        try:
            lines = iter(process.stdout.readline, "")
            url = next(found[0] for line in lines if (found := re.search(r"http://\S+", line)))
            yield url, process
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def model_file(tmp_path_factory):
    """The model that the page trains when it is given none."""
    path = tmp_path_factory.mktemp("page") / "model.json"
    wb.save_model(
        wb.fit(wb.load_wisconsin(), classifier="WeightedNaiveBayes", engine="native"), path
    )
    return path


@pytest.fixture(scope="module")
def url():
    with serving() as (address, process):
        assert psutil.Process(process.pid).children() == [], "the page must not start Java"
        yield address


@pytest.fixture
def page(browser, url):
    page, requested, complaints = browser.new_page(viewport=PHONE), [], []
    page.on("request", lambda request: requested.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(str(error)))
    page.goto(url)
    yield page
    page.close()
    paths = {address.removeprefix(url) for address in requested if address.startswith("http")}
    assert paths <= {"", "table", "static/page.css", "static/page.js", "static/icon.svg"}
    assert [text for text in complaints if "status of 422" not in text] == []


@pytest.fixture
def command_predicts(model_file, capsysbinary):
    def output(table):
        with pytest.raises(SystemExit) as stop:
            main(["predict", str(model_file), str(table)])
        assert not stop.value.code
        return capsysbinary.readouterr().out

    return output


def fill(page, case):
    for name, value in case.items():
        page.get_by_label(name, exact=True).fill(value)
    page.get_by_role("button", name="Predict", exact=True).click()


def test_a_case_by_keyboard_alone_equals_predict(page, command_predicts, tmp_path):
    (tmp_path / "case.csv").write_text(f"{','.join(CASE)}\n{','.join(CASE.values())}\n")
    lines = command_predicts(tmp_path / "case.csv").decode().splitlines()
    (expected,) = csv.DictReader(lines)
    for value in CASE.values():
        page.keyboard.press("Tab")
        page.keyboard.type(value)
    page.keyboard.press("Enter")

    label = expected["predicted"]
    expect(page.locator("#predicted")).to_have_text(label)
    expect(page.locator("#probability")).to_have_text(f"{float(expected[f'p_{label}']):.1%}")
    expect(page.locator(".verdict")).to_be_focused()
    expect(page.locator(".chart li")).to_have_count(8 + 1)
    axis = page.locator(".chart svg").first.bounding_box()
    for term, is_right in (("bland_chromatin = 4", True), ("marginal_adhesion = 1", False)):
        bar = page.locator(".chart li", has_text=term).locator("rect").bounding_box()
        assert bar["width"] > 5
        assert (bar["x"] + bar["width"] / 2 > axis["x"] + axis["width"] / 2) == is_right

    page.get_by_label("mitoses").fill("9")
    expect(page.get_by_text("The values have changed")).to_be_visible()


def test_an_upload_equals_predict(page, command_predicts, tmp_path):
    table = tmp_path / "cases.csv"
    wb.write(wb.load_wisconsin(), table)
    header, *rows = table.read_text().splitlines()
    table.write_text("\n".join([f"id,{header}", *(f"={n},{row}" for n, row in enumerate(rows))]))
    page.get_by_label("up to 20 MB").set_input_files(table)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").press("Enter")
    downloaded = download.value.path().read_bytes()
    assert downloaded == command_predicts(table)
    assert downloaded.count(b"\n") == 700


def test_an_upload_with_notes_shows_them_and_downloads(page, command_predicts):
    table = UPLOADS / "page_empty_case.csv"
    page.get_by_label("up to 20 MB").set_input_files(table)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    assert download.value.path().read_bytes() == command_predicts(table)
    expect(page.get_by_role("status")).to_contain_text("No prediction for data row 3")


def test_a_large_file_is_stopped_before_it_is_sent(page, tmp_path):
    (tmp_path / "large.csv").write_bytes(bytes(UPLOAD_BYTES + 1))
    chooser = page.get_by_label("up to 20 MB")
    chooser.set_input_files(tmp_path / "large.csv")
    assert "limit of 20 MB" in chooser.evaluate("input => input.validationMessage")


def test_an_out_of_range_value_is_flagged_at_phone_width(page):
    page.set_viewport_size({"width": 320, "height": 640})
    case = CASE | {"cell_shape": "11"}
    fill(page, case)
    flagged = page.get_by_label("cell_shape")
    expect(flagged).to_have_accessible_description("Outside the training range, 1 to 10.")
    expect(flagged).to_be_focused()
    expect(page.locator("[aria-invalid]")).to_have_count(1)
    expect(page.locator("#predicted")).to_have_count(0)
    assert {name: page.get_by_label(name, exact=True).input_value() for name in case} == case

    page.get_by_role("button", name="Predict anyway").click()
    expect(page.locator("#predicted")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def choose(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.get_by_label("up to 20 MB").set_input_files(file)


def download(page, button):
    with page.expect_download() as started:
        page.get_by_role("button", name=button).click()
    return started.value


def typed(page):
    return {name: page.get_by_label(name, exact=True).input_value() for name in NAMES}


def assert_fits(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_a_refused_upload_keeps_everything_and_its_advice_can_be_followed(page):
    fill(page, CASE)
    shown = page.locator("#probability").inner_text()
    page.get_by_label("mitoses").fill("2")
    choose(page, "excel.csv", ACCENTED)
    page.get_by_role("button", name="Download CSV").click()
    expect(page.get_by_role("alert")).to_contain_text("Choose the file's text encoding below")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    expect(page.locator("#probability")).to_have_text(shown)
    assert typed(page) == CASE | {"mitoses": "2"}
    assert_fits(page)

    # Nor does a prediction lose the file.
    fill(page, CASE | {"mitoses": "9"})
    expect(page.locator(".chart")).to_contain_text("mitoses = 9")
    page.get_by_label("Text encoding").select_option("Western (Windows)")
    saved = download(page, "Download for Excel")
    assert saved.suggested_filename == "predictions.xlsx"
    with saved.path().open("rb") as file:
        rows = (
            CalamineWorkbook.from_filelike(file)
            .get_sheet_by_index(0, load_merged_cells=False)
            .to_python()
        )
    assert rows[1][:3] == [1, "Zoë", "benign"]
    expect(page.get_by_role("alert")).to_have_count(0)

    choose(page, "next.csv", b"")
    expect(page.get_by_label("Text encoding")).to_have_value("UTF-8")


def test_another_sheet_can_be_chosen(page):
    path = UPLOADS / "page_two_sheets.xlsx"
    book = CalamineWorkbook.from_path(path)
    page.get_by_label("up to 20 MB").set_input_files(path)
    first = download(page, "Download CSV").path().read_text()
    expect(page.get_by_role("status")).to_contain_text("You can choose another below.")
    page.get_by_role("radio", name=book.sheet_names[1]).check()
    second = download(page, "Download CSV").path().read_text()
    assert second.count("\n") == book.get_sheet_by_index(1, load_merged_cells=False).height
    assert second != first
    choose(page, "next.csv", b"")
    expect(page.get_by_role("radio")).to_have_count(0)


def test_without_scripts_a_refused_upload_keeps_the_case_and_its_result(browser, url):
    with browser.new_page(viewport=PHONE, java_script_enabled=False) as page:
        page.goto(url)
        fill(page, CASE | {"mitoses": "11"})
        expect(page.locator("#value-8-note")).to_be_in_viewport(ratio=1)
        page.get_by_role("button", name="Predict anyway").click()
        shown = page.locator("#probability").inner_text()
        choose(page, "excel.csv", ACCENTED)
        page.get_by_role("button", name="Download CSV").click()
        expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
        expect(page.locator("#probability")).to_have_text(shown)
        assert typed(page) == CASE | {"mitoses": "11"}


def test_back_shows_the_earlier_prediction_until_the_page_is_cleared(page):
    for mitoses in "19":
        fill(page, CASE | {"mitoses": mitoses})
        expect(page.locator(".chart")).to_contain_text(f"mitoses = {mitoses}")
    assert isinstance(page.evaluate("history.state"), float), "the history must hold no case"
    page.go_back()
    expect(page.locator(".chart")).to_contain_text("mitoses = 1")
    assert typed(page) == CASE
    page.go_forward()
    expect(page.locator(".chart")).to_contain_text("mitoses = 9")
    with page.expect_navigation():
        page.get_by_role("link", name="Clear").click()
    page.go_back()
    assert typed(page) == dict.fromkeys(NAMES, "")


def test_the_message_under_the_last_field_is_on_screen(page):
    page.set_viewport_size(PHONE | {"height": 420})
    page.get_by_label("mitoses").fill("many")
    page.get_by_label("mitoses").evaluate(
        "input => scrollBy(0, input.getBoundingClientRect().bottom - innerHeight)"
    )
    page.keyboard.press("Enter")
    message = page.get_by_text("Enter a number from 1 to 10, or leave it empty.")
    expect(message).to_be_in_viewport(ratio=1)
    expect(page.get_by_label("mitoses")).to_be_focused()


@pytest.fixture
def phone_with(browser):
    """Open a model's page, served from this process, which is quicker to start."""
    with ExitStack() as stack:

        def open_page(model):
            server = make_server("127.0.0.1", 0, create_app(model), threaded=True)
            threading.Thread(target=server.serve_forever, args=(0.02,)).start()
            stack.callback(server.shutdown)
            page = stack.enter_context(browser.new_page(viewport=PHONE, color_scheme="dark"))
            page.goto(f"http://127.0.0.1:{server.port}/")
            return page

        yield open_page


def tumours():
    header = [
        wb.Attribute("histology", "nominal", LONG_LABELS),
        wb.Attribute("site", "nominal", ("upper outer quadrant", "central")),
        wb.Attribute("side", "nominal", ("left", "right")),
        wb.Attribute("months"),
        wb.Attribute("care", "nominal", ("watch", "operate", "irradiate")),
    ]
    rows = [[0, 0, 0, 10, 0], [0, 1, 0, 10, 0], [1, 0, 0, 10, 1], [1, 1, 0, 10, 2]]
    return wb.Dataset(header, [*rows * 4, [0, 1, 1, 27, 0]], relation="tumours")


def test_long_labels_and_a_trees_path_are_whole_on_a_phone_and_in_print(phone_with):
    page = phone_with(wb.fit(tumours(), classifier="J48", engine="native"))
    page.get_by_role("radio", name=LONG_LABELS[1]).check()
    page.get_by_label("site").select_option("upper outer quadrant")
    fill(page, {})
    steps = [f"histology = {LONG_LABELS[1]}", "site = upper outer quadrant"]
    expect(page.locator(".path li")).to_have_text(steps)
    expect(page.locator("#predicted")).to_have_text("operate")
    expect(page.get_by_role("radio", name=LONG_LABELS[1])).to_be_checked()
    assert_fits(page)
    for menu in page.locator("select").all():
        given = menu.bounding_box()["width"]
        needed = menu.evaluate("menu => (menu.style.width = 'max-content', menu.offsetWidth)")
        assert needed <= given, menu.get_attribute("name")

    page.emulate_media(media="print")
    for part in (".path", "#predicted", "header .notice", "#outcome table"):
        expect(page.locator(part)).to_be_visible()
    expect(page.locator("#case .choice:visible")).to_have_text([LONG_LABELS[1]])
    expect(page.locator("button:visible, #upload:visible")).to_have_count(0)
    expect(page.locator("body")).to_have_css("color", "rgb(28, 37, 48)")


def test_a_regression_on_a_phone(phone_with):
    page = phone_with(wb.fit(tumours().with_class("months"), classifier="ZeroR", engine="native"))
    page.get_by_label("side").select_option("left")
    fill(page, {})
    expect(page.locator("#predicted")).to_have_text(str((16 * 10 + 27) // 17))
    expect(page.locator(".verdict")).to_contain_text("months, which was 10 to 27 in training")
    expect(page.locator(".verdict")).to_be_in_viewport(ratio=1)
    assert_fits(page)


def test_a_lost_server_is_said_and_leaves_no_old_prediction(phone_with):
    page = phone_with(wb.fit(wb.load_wisconsin(), classifier="ZeroR", engine="native"))
    fill(page, CASE)
    expect(page.locator("#predicted")).to_be_visible()
    page.context.set_offline(True)
    fill(page, CASE)
    expect(page.get_by_role("alert")).to_contain_text("The server gave no answer")
    expect(page.locator("#predicted")).to_have_count(0)
    assert typed(page) == CASE


def test_a_prediction_prints_on_one_sheet(page):
    fill(page, CASE)
    expect(page.locator("#predicted")).to_be_visible()
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1


def test_the_server_is_local_and_writes_and_logs_nothing(model_file):
    rows = 40_000
    table = f"note,{','.join(NAMES)}\n" + f"{'private ' * 4},5,1,1,1,2,1,3,1,1\n" * rows
    part = 'Content-Disposition: form-data; name="table"; filename="cases.csv"'
    body = f"--edge\r\n{part}\r\n\r\n{table}\r\n--edge--\r\n".encode()
    headers = {"Content-Type": "multipart/form-data; boundary=edge"}
    with serving(model_file) as (url, process):
        listening = psutil.Process(process.pid).net_connections()
        assert [connection.laddr.ip for connection in listening] == ["127.0.0.1"]
        # Both directions pass the sizes at which the libraries would use a temporary file.
        with build_opener(ProxyHandler({})).open(Request(f"{url}table", body, headers)) as reply:
            assert reply.read().count(b"private") == 4 * rows
        process.terminate()
        assert process.stdout.read() == ""
