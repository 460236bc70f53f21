"""The page's routes, without a browser."""

import csv
import html
import math
import re
import zipfile
from base64 import b64decode
from io import BytesIO
from pathlib import Path

import pytest
from python_calamine import CalamineWorkbook

import wekabridge as wb
from wekabridge.web import app, predictor, uploads
from wekabridge.web.fields import Field
from wekabridge.web.server import bundled_model

WISCONSIN = wb.load_wisconsin()
NAMES = WISCONSIN.names[:-1]
UPLOADS = Path(__file__).parents[1] / "arff_package" / "faults"


@pytest.fixture(scope="module")
def client():
    return app.create_app(bundled_model(), ["lab.test"]).test_client()


def client_for(data, classifier):
    model = wb.fit(data, classifier=classifier, engine="native")
    return app.create_app(model).test_client(), model


def hidden_fields(client):
    return dict(re.findall(r'type="hidden" name="(.*?)" value="(.*?)"', client.get("/").text))


def submit(client, entries):
    return client.post("/", data=hidden_fields(client) | entries)


def upload(client, name, content, **form):
    return client.post("/table", data={"table": (BytesIO(content), name), **form})


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8000", 200),
        ("127.0.0.1", 200),
        ("[::1]:8000", 200),
        ("LAB.test:80", 200),
        ("other.test", 400),
        ("localhost.other.test", 400),
        ("other.test@localhost", 400),
    ],
)
def test_host_names(client, host, status):
    for path in ("/", "/api/model", "/static/page.css"):
        with client.get(path, headers={"Host": host}) as reply:
            assert reply.status_code == status


def test_replies_are_not_kept_and_load_nothing_foreign(client):
    reply = submit(client, {"value-0": "5"})
    assert reply.headers["Cache-Control"] == "no-store"
    assert "default-src 'none'" in reply.headers["Content-Security-Policy"]
    assert "Set-Cookie" not in reply.headers
    assert "//" not in reply.text
    assert "For research, not for diagnosis." in reply.text


@pytest.mark.parametrize(
    "classifier", ["WeightedNaiveBayes", "WeightedNaiveBayes -U", "NaiveBayes", "NaiveBayes -K"]
)
def test_json_equals_predict_and_its_pushes_add_up(classifier):
    client, model = client_for(WISCONSIN, classifier)
    expected = wb.predict(model, WISCONSIN).probabilities
    for row in (0, 1, 23):
        values = zip(NAMES, WISCONSIN.dense()[row].tolist(), strict=False)
        case = {name: value for name, value in values if not math.isnan(value)}
        answer = client.post("/api/predict", json=case).json
        benign, malignant = expected[row]
        assert answer["probabilities"] == {"benign": benign, "malignant": malignant}
        odds = answer["log_odds"]
        assert (odds["of"], list(odds["values"])) == ("malignant", list(case))
        total = odds["prior"] + sum(odds["values"].values())
        assert total == pytest.approx(math.log(malignant / benign))


def test_other_models_have_no_chart_and_say_what_is_unknown():
    client, _ = client_for(WISCONSIN, "ZeroR")
    page = submit(client, {"value-0": "5"}).text
    assert f"{459 / 701:.1%}" in page
    assert "<svg" not in page
    assert "sensitivity and specificity are unknown" in page


def test_the_cross_validated_rates_are_shown(client):
    result = wb.run(WISCONSIN, classifier="WeightedNaiveBayes", engine="native")
    page = client.get("/").text
    assert f'"sensitivity">{result.sensitivity("malignant"):.1%}</b> of <bdi>malignant' in page
    assert f'"specificity">{result.specificity("malignant"):.1%}</b> of <bdi>benign' in page


@pytest.mark.parametrize(
    ("case", "problem"),
    [
        ({"mitoses": 11}, "Outside the training range, 1 to 10."),
        ({"mitoses": "many"}, "Enter a number from 1 to 10, or leave it empty."),
        ({"mitoses": "1,000"}, "Enter a number"),
        ({"mitoses": "1,0"}, "without a comma"),
        ({"mitoses": "none"}, "Enter a number"),
        ({"mitoses": True}, "Enter a number"),
        ({"mitoses": [1]}, "Enter a number"),
        ({"mitoses": "inf"}, "Enter a number"),
        ({"mitosis": 1}, "Did you mean mitoses?"),
    ],
)
def test_json_names_the_wrong_value(client, case, problem):
    reply = client.post("/api/predict", json={"cell_size": 2} | case)
    assert reply.status_code == 422
    assert list(reply.json["fields"]) == list(case)
    assert problem in reply.json["fields"].popitem()[1]


def test_json_that_is_no_case(client):
    assert client.post("/api/predict", json=[1]).status_code == 400
    broken = client.post("/api/predict", data="{", content_type="application/json")
    assert (broken.status_code, list(broken.json)) == (400, ["error"])


def test_values_outside_the_range_need_consent(client):
    assert client.post("/api/predict?extrapolate=true", json={"mitoses": 11}).status_code == 200
    page = submit(client, {"value-8": "11", "anyway": "true"}).text
    assert 'id="predicted"' in page
    assert "Outside the training range" in page

    table = (",".join(NAMES) + "\n" + "1," * 8 + "1\n" + "1," * 8 + "11\n").encode()
    refused = upload(client, "new.csv", table)
    assert refused.status_code == 422
    assert "new.csv, data row 2: &#39;mitoses&#39; is 11, outside" in refused.text
    assert upload(client, "new.csv", table, extrapolate="true").text.count("\n") == 3


@pytest.mark.parametrize("entry", ["", "  "])
def test_an_empty_case_gets_no_prediction(client, entry):
    form = submit(client, {"value-0": entry, "anyway": "true"})
    posted = client.post("/api/predict", json={"mitoses": entry, "cell_size": None})
    for reply in (form, posted):
        assert reply.status_code == 422
        assert "No prediction: every value is unknown" in reply.text
        assert 'id="predicted"' not in reply.text


def test_the_result_names_the_unknown_values(client):
    case = dict.fromkeys(NAMES, 3) | {"bare_nuclei": "", "mitoses": ""}
    entries = {f"value-{place}": value for place, value in enumerate(case.values())}
    text = re.sub("<.*?>", "", submit(client, entries).text)
    assert "Made without 2 of the 9 values. Unknown: bare_nuclei, mitoses." in text
    assert client.post("/api/predict", json=case).json["unknown"] == ["bare_nuclei", "mitoses"]
    assert "Made without" not in submit(client, dict.fromkeys(entries, 3)).text


@pytest.mark.parametrize("entry", ["none", "NA", "n/a", "nan", "-", "?", ".", "1,0", "1,"])
def test_only_an_empty_field_is_unknown_and_a_slip_is_never_read(client, entry):
    reply = submit(client, {"value-0": "5", "value-1": entry, "anyway": "true"})
    assert reply.status_code == 422
    assert re.findall(r'id="(\S*)" \S* aria-invalid', reply.text) == ["value-1"]


def test_a_fraction_is_unusual_only_where_all_training_values_were_whole():
    score, length = (Field(wb.Attribute("x"), (1, 10), is_whole) for is_whole in (True, False))
    for entry in ("2.5", "2,5"):
        assert score.read(entry) == (2.5, "A fraction, where every training value was whole.", True)
        assert length.read(entry) == (2.5, None, False)
    assert score.read(2.0) == (2, None, False)


def test_a_saved_model_knows_which_attributes_were_whole(tmp_path):
    header = [wb.Attribute("score"), wb.Attribute("cm"), wb.Attribute("c", "nominal", ("a", "b"))]
    data = wb.Dataset(header, [[1, 1, 0], [math.nan, 1.5, 0], [9, 9, 1]])
    wb.save_model(client_for(data, "NaiveBayes")[1], tmp_path / "m.json")
    client = app.create_app(wb.load_model(tmp_path / "m.json")).test_client()
    case = {"score": 2.5, "cm": 2.5}
    assert list(client.post("/api/predict", json=case).json["fields"]) == ["score"]
    assert client.post("/api/predict?extrapolate=true", json=case).status_code == 200
    assert "is 2.5, a fraction" in upload(client, "new.csv", b"score,cm\n2.5,2.5\n").text


def test_a_form_is_read_only_against_its_own_model(client):
    form = hidden_fields(client) | {"value-0": "7.0"}
    restarted = app.create_app(bundled_model()).test_client()
    assert 'id="predicted"' in restarted.post("/", data=form).text

    retrained, _ = client_for(WISCONSIN.take(range(300)), "WeightedNaiveBayes")
    reordered, _ = client_for(WISCONSIN.keep([1, 0, 9]), "WeightedNaiveBayes")
    for reply in (
        retrained.post("/", data=form),
        reordered.post("/", data=form),
        client.post("/", data={"value-0": "7.0"}),
        upload(retrained, "new.csv", b"", **form),
    ):
        assert reply.status_code == 409
        assert "The model has changed" in reply.text
        assert 'value="7.0"' not in reply.text


def predict_upload(client, name):
    """Return the page's text, if there is a page, and the rows of the predictions."""
    reply = upload(client, name, (UPLOADS / name).read_bytes())
    assert reply.status_code == 200
    page, table = "", reply.text
    if reply.mimetype == "text/html":
        page = html.unescape(reply.text)
        table = b64decode(re.search('"data:text/csv;base64,(.*?)"', page)[1]).decode()
    return page, list(csv.DictReader(table.splitlines()))


def test_an_uploaded_row_with_only_an_id_gets_no_prediction(client):
    page, rows = predict_upload(client, "page_empty_case.csv")
    assert "No prediction for data row 3" in page
    assert [row["ID"] for row in rows if not row["predicted"]] == ["999"]
    assert list(rows[2].values()) == ["3", "999", "", "", ""]


def test_the_page_says_which_sheet_it_read_and_which_it_left(client, recwarn):
    page, rows = predict_upload(client, "page_two_sheets.xlsx")
    book = CalamineWorkbook.from_path(UPLOADS / "page_two_sheets.xlsx")
    assert all(repr(name) in page for name in book.sheet_names)
    assert len(rows) == book.get_sheet_by_index(0).height - 1
    assert wb.DataWarning not in [warning.category for warning in recwarn]


def test_ids_under_no_name_are_kept(client):
    _, rows = predict_upload(client, "page_unnamed_id.csv")
    lines = (UPLOADS / "page_unnamed_id.csv").read_text("utf-8").splitlines()[1:]
    assert [list(row.values())[1] for row in rows] == [line.partition(",")[0] for line in lines]


def test_padded_ids_keep_their_zeros(client):
    _, rows = predict_upload(client, "page_padded_id.xlsx")
    assert [row["ID"] for row in rows] == [f"{n:05}" for n in range(1, 7)]


def test_dates_are_entered_as_dates():
    day = 86_400_000
    header = [wb.Attribute("seen", "date"), wb.Attribute("class", "nominal", ("a", "b"))]
    data = wb.Dataset(header, [[0, 0], [day, 0], [9 * day, 1]])
    client, model = client_for(data, "MultilayerPerceptron -N 5")
    answer = client.post("/api/predict", json={"seen": "1970-01-02"}).json
    assert answer["probabilities"]["a"] == wb.predict(model, data).probabilities[1, 0]
    assert "range, 1970-01-01 to 1970-01-10" in submit(client, {"value-0": "1999-01-01"}).text


def test_names_and_labels_stay_text():
    markup = '"><i>_{{7*7}}'
    header = [
        wb.Attribute(f"a{markup}", "nominal", (f"x{markup}", "y")),
        wb.Attribute(f"b{markup}"),
        wb.Attribute(f"c{markup}", "nominal", (f"={markup}", f"q{markup}", "r")),
    ]
    data = wb.Dataset(header, [[0, 1, 0], [0, 2, 0], [1, 3, 1], [1, 4, 2]], relation=markup)
    client, _ = client_for(data, "NaiveBayes")
    for reply in (
        submit(client, {"value-0": "0", "value-1": "1"}),
        submit(client, {"value-0": markup, "value-1": markup}),
        upload(client, f"{markup}.csv", b"k,l\n1,2\n"),
    ):
        assert "<i>" not in reply.text
        assert "&lt;i&gt;" in reply.text
        assert not re.search("_(<wbr>)?49", reply.text)


def test_upload_limits(client, monkeypatch):
    monkeypatch.setattr(app, "UPLOAD_BYTES", 100)
    reply = upload(client, "big.csv", b"1" * 101)
    assert reply.status_code == 413
    assert "autofocus>The file is larger than the limit of 20 MB." in reply.text
    monkeypatch.undo()

    monkeypatch.setattr(uploads, "_UNPACKED_MEGABYTES", 1)
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", bytes(10**6 + 1))
    assert "unpacks to over 1 MB" in upload(client, "big.xlsx", packed.getvalue()).text
    assert "the page reads .csv" in upload(client, "big.csv.gz", b"").text
    assert "Choose a file first" in client.post("/table").text


def test_a_failure_logs_no_case(client, monkeypatch, caplog):
    def fail(self, values):
        raise RuntimeError(str(values))

    monkeypatch.setattr(predictor.Predictor, "predict_case", fail)
    reply = submit(client, {"value-0": "7.125", "anyway": "true"})
    assert reply.status_code == 500
    assert "RuntimeError" in caplog.text
    assert "7.125" not in caplog.text + reply.text
