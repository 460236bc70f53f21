"""Keeping cases private: who may ask, what the browser may load, and what gets written down."""

from collections.abc import Collection
from contextlib import suppress
from io import BytesIO
from typing import Any
from urllib.parse import urlsplit

from flask import Flask, Request, Response, request
from werkzeug.formparser import FormDataParser

LOCAL_NAMES = ("localhost", "127.0.0.1", "::1")

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; "
    "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class _RequestInMemory(Request):
    def make_form_data_parser(self) -> FormDataParser:
        """Werkzeug's own stream moves an upload of over 500 kB to a temporary file."""
        parser = super().make_form_data_parser()
        parser.stream_factory = lambda *_, **__: BytesIO()
        return parser


class PrivateApp(Flask):
    """Answers only under the given host names, and keeps cases out of files, caches and logs."""

    request_class = _RequestInMemory

    def __init__(self, import_name: str, hosts: Collection[str]) -> None:
        super().__init__(import_name)
        self._hosts = {host.lower().strip("[]") for host in (*LOCAL_NAMES, *hosts)}
        self.before_request(self._refuse_foreign_host)
        self.after_request(_with_headers)
        self.config["PROPAGATE_EXCEPTIONS"] = False

    def _refuse_foreign_host(self) -> Response | None:
        """Another site could point its own name at this machine, and so read the page."""
        with suppress(ValueError):
            host = request.headers.get("Host", "")
            if "@" not in host and urlsplit(f"//{host}").hostname in self._hosts:
                return None
        refusal = "This page does not answer under that host name. See serve's --allow-host.\n"
        return Response(refusal, 400, mimetype="text/plain")

    def log_exception(self, exc_info: Any) -> None:
        """An exception's message may quote a case, so only its type is logged."""
        self.logger.error("A request to %s failed with %s.", request.endpoint, exc_info[0].__name__)


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
