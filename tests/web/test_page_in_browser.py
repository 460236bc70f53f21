"""``wekabridge serve`` as a process, used through a real browser."""

import csv
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

import wekabridge as wb
from wekabridge.cli import main
from wekabridge.web.predictor import UPLOAD_BYTES

NAMES = wb.load_wisconsin().names[:-1]
CASE = dict(zip(NAMES, ["6", "3", "3", "1", "2", "", "4", "3", "1"], strict=True))
BROWSERS = ("chromium", "chromium-browser", "google-chrome")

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


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"needs one of {', '.join(BROWSERS)} on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture
def page(browser, url):
    page, requested, complaints = browser.new_page(), [], []
    page.on("request", lambda request: requested.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(str(error)))
    page.goto(url)
    yield page
    page.close()
    paths = {address.removeprefix(url) for address in requested}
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
        page.get_by_role("button", name="Download predictions").press("Enter")
    downloaded = download.value.path().read_bytes()
    assert downloaded == command_predicts(table)
    assert downloaded.count(b"\n") == 700


def test_an_upload_with_notes_shows_them_and_downloads(page, command_predicts):
    table = Path(__file__).parents[1] / "arff_package" / "faults" / "page_empty_case.csv"
    page.get_by_label("up to 20 MB").set_input_files(table)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download predictions").click()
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
