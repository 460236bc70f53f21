"""Serving the page with waitress."""

import logging
import socket
import sys
from collections.abc import Collection

import numpy as np
from waitress import create_server

from wekabridge.api import fit, run
from wekabridge.datasets import load_wisconsin
from wekabridge.models import predict
from wekabridge.results import Model
from wekabridge.web.app import REQUEST_BYTES, create_app
from wekabridge_arff import Dataset, InputError

_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def bundled_model() -> Model:
    """Return WeightedNaiveBayes on all the Wisconsin rows, with its cross-validated results."""
    data, classifier = load_wisconsin(), "WeightedNaiveBayes"
    validation = run(data, classifier=classifier, engine="native")
    return fit(data, classifier=classifier, engine="native").with_validation(validation)


class PageServer:
    """Listens from the moment it is made, and answers once :meth:`run` is called."""

    def __init__(self, model: Model, host: str, port: int, names: Collection[str] = ()) -> None:
        listener = _listen(host, port)
        reachable = _EVERY_ADDRESS.get(host, host)
        address = f"[{reachable}]" if ":" in reachable else reachable
        self.url = f"http://{address}:{listener.getsockname()[1]}/"
        # The first prediction loads the compiled kernels, which no visitor should wait for.
        attributes = model.input_header.attributes
        predict(model, Dataset(attributes, np.full((1, len(attributes)), np.nan)), engine="native")
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._server = create_server(
            create_app(model, [reachable, *names]),
            sockets=[listener],
            ident="wekabridge",
            # Up to here the page explains the limit itself; beyond, waitress refuses unread.
            max_request_body_size=2 * REQUEST_BYTES,
            # Past these sizes waitress would move a request or a reply to a temporary file.
            inbuf_overflow=sys.maxsize,
            outbuf_overflow=sys.maxsize,
        )

    def run(self) -> None:
        """Answer until Ctrl-C."""
        self._server.run()


def _listen(host: str, port: int) -> socket.socket:
    if not host:
        raise InputError("--host needs an address, such as 127.0.0.1.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise InputError(
            f"Cannot listen on {host}, port {port}: {cause}. Choose another --port or --host."
        ) from None
