"""The page's routes. Cases arrive only in request bodies, and are forgotten with the reply."""

from base64 import b64encode
from collections.abc import Collection, Sequence
from functools import partial
from typing import Any

from flask import Flask, Response, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from wekabridge.results import Model
from wekabridge.web import downloads, uploads, views
from wekabridge.web.advice import for_page
from wekabridge.web.fields import Answer, Field
from wekabridge.web.predictor import Outcome, Predictor
from wekabridge.web.safety import PrivateApp
from wekabridge.web.uploads import UPLOAD_BYTES, UPLOAD_MEGABYTES, UPLOAD_SUFFIXES
from wekabridge_arff import InputError, MemoryFile
from wekabridge_arff.errors import suggest

#: An upload at the limit, with the rest of the form around it.
REQUEST_BYTES = UPLOAD_BYTES + 2**20

_STALE = 409
_UNUSABLE = 422
_MODEL_CHANGED = "The model has changed since this page was opened, so nothing was predicted."
_TOO_LARGE = f"The file is larger than the limit of {UPLOAD_MEGABYTES} MB."


def create_app(model: Model, hosts: Collection[str] = ()) -> Flask:
    """Return the WSGI application, which answers to this machine's own names and to ``hosts``."""
    app, routes = PrivateApp(__name__, hosts), _Routes(Predictor(model))
    app.config["MAX_CONTENT_LENGTH"] = REQUEST_BYTES
    # Without scripts, an upload comes with a part for each of the case's fields.
    app.config["MAX_FORM_PARTS"] += len(model.selected)
    app.json.sort_keys = False
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.add_template_filter(views.probability_text, "probability")
    app.add_template_filter(views.rate_text, "rate")
    app.add_template_filter(views.breakable)
    app.add_template_filter(views.control)
    app.add_template_filter(zip, "zip")
    app.get("/")(routes.blank)
    app.post("/")(routes.case)
    app.get("/table", endpoint="blank")(routes.blank)
    app.post("/table")(routes.table)
    app.get("/api/model")(routes.describe)
    app.post("/api/predict")(routes.case_as_json)
    app.register_error_handler(HTTPException, routes.refusal)
    return app


class _Routes:
    def __init__(self, predictor: Predictor) -> None:
        self._predictor = predictor

    def blank(self) -> str:
        return self._page()

    def case(self) -> ResponseReturnValue:
        if request.form.get("model") != self._predictor.fingerprint:
            return self._page(case_problem=f"{_MODEL_CHANGED} Enter the case again."), _STALE
        case = self._answered(extrapolate="anyway" in request.form)
        return self._page(**case, chosen=request.form), 200 if "outcome" in case else _UNUSABLE

    def table(self) -> ResponseReturnValue:
        form, file = request.form, request.files.get("table")
        if form.get("model") not in (None, self._predictor.fingerprint):
            problem = f"{_MODEL_CHANGED} Press Clear, and choose the file again."
            return self._page(table_problem=problem), _STALE
        # Without scripts the reply replaces the whole page, so it repeats the case and its result.
        case = (
            self._answered(extrapolate=form["answered"] == "anyway")
            if "answered" in form
            else {"entries": self._entries()}
        )
        page = partial(self._page, **case, chosen=form)
        if file is None or not file.filename:
            return page(table_problem="Choose a file first."), _UNUSABLE
        upload = MemoryFile(file.filename, file.read())
        if len(upload.content) > UPLOAD_BYTES:
            return page(table_problem=_TOO_LARGE), 413
        write = downloads.as_workbook if form.get("format") == "xlsx" else downloads.as_csv
        try:
            uploads.check_format(upload)
            page = partial(page, sheets=uploads.sheet_names(upload))
            rows = self._predictor.predict_table(
                upload, uploads.file_options(form), extrapolate="extrapolate" in form
            )
            name, media_type, content = write(rows)
        except InputError as error:
            return page(table_problem=for_page(str(error), upload.name)), _UNUSABLE
        if rows.notes:
            # A download can say nothing, and the server keeps nothing, so the page holds the file.
            return page(
                table_notes=[for_page(note, upload.name) for note in rows.notes],
                table_link=f"data:{media_type};base64,{b64encode(content).decode()}",
                table_name=name,
            )
        download = {"Content-Disposition": f"attachment; filename={name}"}
        return Response(content, mimetype=media_type, headers=download)

    def describe(self) -> ResponseReturnValue:
        return views.model_record(self._predictor)

    def case_as_json(self) -> ResponseReturnValue:
        case, predictor = request.get_json(), self._predictor
        if not isinstance(case, dict):
            return {"error": "Send one JSON object of attribute names and values."}, 400
        extrapolate = request.args.get("extrapolate") == "true"
        answers = {field.name: field.read(case.get(field.name)) for field in predictor.fields}
        problems = {
            name: answer.problem
            for name, answer in answers.items()
            if not answer.is_usable(extrapolate=extrapolate)
        }
        # A mistyped name must not pass for an unknown value. One is enough to refuse the case.
        known = set(predictor.model.header.names)
        if (stray := next((name for name in case if name not in known), None)) is not None:
            problems[stray] = f"The model has no such attribute.{suggest(stray[:100], answers)}"
        if problems:
            return {"error": "Some values cannot be used.", "fields": problems}, _UNUSABLE
        try:
            outcome = predictor.predict_case([answer.value for answer in answers.values()])
        except InputError as error:
            return {"error": str(error)}, _UNUSABLE
        return views.outcome_record(predictor, outcome)

    def refusal(self, error: HTTPException) -> ResponseReturnValue:
        if request.path.startswith("/api/"):
            return {"error": error.description}, error.code or 500
        if isinstance(error, RequestEntityTooLarge) and request.path == "/table":
            return self._page(table_problem=_TOO_LARGE), 413
        return error.get_response()

    def _entries(self) -> list[str]:
        places = range(len(self._predictor.fields))
        return [request.form.get(f"value-{place}", "") for place in places]

    def _answered(self, *, extrapolate: bool) -> dict[str, Any]:
        """Return what the page shows of the form's case: its outcome, or why it has none."""
        entries = self._entries()
        answers = list(map(Field.read_entry, self._predictor.fields, entries))
        case = {"entries": entries, "answers": answers}
        if not all(answer.is_usable(extrapolate=extrapolate) for answer in answers):
            return case
        try:
            outcome = self._predictor.predict_case([answer.value for answer in answers])
        except InputError as error:
            return case | {"case_problem": str(error)}
        return case | {"outcome": outcome}

    def _page(
        self,
        entries: Sequence[str] = (),
        answers: Sequence[Answer] = (),
        outcome: Outcome | None = None,
        **messages: Any,
    ) -> str:
        predictor = self._predictor
        return render_template(
            "page.html",
            model=predictor.model,
            classifier=views.classifier_name(predictor.model),
            fingerprint=predictor.fingerprint,
            labels=predictor.labels,
            fields=predictor.fields,
            entries=entries or [""] * len(predictor.fields),
            answers=answers or [Answer()] * len(predictor.fields),
            outcome=outcome,
            predicted=outcome and views.predicted_text(predictor, outcome),
            target=predictor.target,
            is_filtered=views.is_filtered(predictor.model),
            menus=uploads.MENUS,
            bars=outcome and views.bars(predictor, outcome),
            rates=views.rates(predictor.model),
            notice=views.NOTICE,
            upload={
                "bytes": UPLOAD_BYTES,
                "megabytes": UPLOAD_MEGABYTES,
                "suffixes": UPLOAD_SUFFIXES,
                "too_large": _TOO_LARGE,
            },
            **messages,
        )
