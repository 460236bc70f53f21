"""Models to and from files."""

import gzip
import hashlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from wekabridge.models.formats import format_of, native_parameters, refuse_native_as_weka
from wekabridge.models.json_format import from_json, to_json
from wekabridge.results import Model
from wekabridge_arff import DataError, atomic_write
from wekabridge_arff.files import FilePath, is_gzip, naming

MOST_BYTES = 2**30
_GZIP_MAGIC = b"\x1f\x8b"


def save_model(model: Model, path: FilePath) -> None:
    """Write a trained model to a file, in the format that its name tells.

    Parameters
    ----------
    model
        From :func:`fit` or :func:`load_model`, or an estimator's ``model_``.
    path
        A ``.json`` file predicts with no Java, and holds any algorithm that the native engine has,
        whichever engine trained it. A ``.model`` or ``.model.gz`` file opens in WEKA's Explorer,
        and needs a model from the WEKA engine that :func:`load_model` would admit.

    Examples
    --------
    >>> import wekabridge as wb
    >>> model = wb.fit(wb.load_wisconsin(), classifier="NaiveBayes")
    >>> wb.save_model(model, "bayes.model")
    >>> wb.save_model(wb.load_model("bayes.model"), "bayes.json")
    """
    if format_of(path) == "json":
        content = to_json(model, native_parameters(model, path))
    elif model.serialized is None:
        refuse_native_as_weka(path)
    else:
        content = model.serialized
        _check_readable(content, model.jars, path)
        # WEKA goes by the name alone to decide whether a file is gzipped.
        if is_gzip(path) != content.startswith(_GZIP_MAGIC):
            content = gzip.compress(content) if is_gzip(path) else gzip.decompress(content)
    with atomic_write(path) as file:
        file.write(content)


def _check_readable(content: bytes, jars: Sequence[FilePath], path: FilePath) -> None:
    from wekabridge.engines.weka import WekaEngine

    try:
        WekaEngine(jars=jars).ask("model_files.check_readable", content)
    except DataError as error:
        raise DataError(f"{path} is not saved, since predict would refuse it. {error}") from None


def load_model(path: FilePath, *, jars: Sequence[FilePath] = ()) -> Model:
    """Read a saved model.

    Parameters
    ----------
    path
        A ``.json`` model, which needs no Java, or WEKA's ``.model`` file.
    jars
        The jars of any plug-ins in a ``.model`` file. It may hold only their classes, those of
        the installed packages, and those that WEKA's own models are made of.

    Examples
    --------
    >>> import wekabridge as wb
    >>> wb.save_model(wb.fit(wb.load_wisconsin(), classifier="ZeroR"), "model.json")
    >>> print(wb.load_model("model.json"))
    ZeroR predicts class value: benign
    """
    is_native = format_of(path) == "json"
    with naming(path):
        if Path(path).stat().st_size > MOST_BYTES:
            raise DataError(f"it is larger than the limit of {MOST_BYTES // 2**20} MiB.")
        content = Path(path).read_bytes()
        return from_json(content) if is_native else _from_weka(content, jars)


def _from_weka(content: bytes, jars: Sequence[FilePath]) -> Model:
    from wekabridge.engines.weka import WekaEngine

    model = WekaEngine(jars=jars).load_model(content)
    # The file does not say what rows it was trained on, so it stands for them.
    digests = {"model": hashlib.sha256(content).hexdigest()}
    return replace(model, provenance=replace(model.provenance, digests=digests))
