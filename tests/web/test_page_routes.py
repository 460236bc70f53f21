"""The page's routes, without a browser."""

import math
import re
import zipfile
from io import BytesIO

import pytest

import wekabridge as wb
from wekabridge.web import app, predictor
from wekabridge.web.server import bundled_model

WISCONSIN = wb.load_wisconsin()
NAMES = WISCONSIN.names[:-1]


@pytest.fixture(scope="module")
def client():
    return app.create_app(bundled_model(), ["lab.test"]).test_client()


def client_for(data, classifier):
    model = wb.fit(data, classifier=classifier, engine="native")
    return app.create_app(model).test_client(), model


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
    reply = client.post("/", data={"value-0": "5"})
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
    page = client.post("/", data={"value-0": "5"}).text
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
        ({"mitoses": "many"}, "Enter a number"),
        ({"mitoses": "1,000"}, "Enter a number"),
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
    page = client.post("/", data={"value-8": "11", "extrapolate": "true"}).text
    assert 'id="predicted"' in page
    assert "Outside the training range" in page

    table = (",".join(NAMES) + "\n" + "1," * 8 + "1\n" + "1," * 8 + "11\n").encode()
    refused = upload(client, "new.csv", table)
    assert refused.status_code == 422
    assert "new.csv, data row 2: &#39;mitoses&#39; is 11, outside" in refused.text
    assert upload(client, "new.csv", table, extrapolate="true").text.count("\n") == 3


def test_dates_are_entered_as_dates():
    day = 86_400_000
    header = [wb.Attribute("seen", "date"), wb.Attribute("class", "nominal", ("a", "b"))]
    data = wb.Dataset(header, [[0, 0], [day, 0], [9 * day, 1]])
    client, model = client_for(data, "MultilayerPerceptron -N 5")
    answer = client.post("/api/predict", json={"seen": "1970-01-02"}).json
    assert answer["probabilities"]["a"] == wb.predict(model, data).probabilities[1, 0]
    assert (
        "range, 1970-01-01 to 1970-01-10" in client.post("/", data={"value-0": "1999-01-01"}).text
    )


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
        client.post("/", data={"value-0": "0", "value-1": "1"}),
        client.post("/", data={"value-0": markup, "value-1": markup}),
        upload(client, f"{markup}.csv", b"k,l\n1,2\n"),
    ):
        assert "<i>" not in reply.text
        assert "&lt;i&gt;" in reply.text
        assert not re.search("_(<wbr>)?49", reply.text)


def test_upload_limits(client, monkeypatch):
    monkeypatch.setattr(app, "UPLOAD_BYTES", 100)
    reply = upload(client, "big.csv", b"1" * 101)
    assert reply.status_code == 413
    assert 'role="alert">The file is larger than the limit of 20 MB.' in reply.text
    monkeypatch.undo()

    monkeypatch.setattr(predictor, "_UNPACKED_MEGABYTES", 1)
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
    reply = client.post("/", data={"value-0": "7.125"})
    assert reply.status_code == 500
    assert "RuntimeError" in caplog.text
    assert "7.125" not in caplog.text + reply.text
