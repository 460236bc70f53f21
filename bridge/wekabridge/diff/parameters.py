"""Comparing what two models have learned, whatever their classifier."""

import re
from collections.abc import Sequence
from dataclasses import is_dataclass
from itertools import zip_longest
from typing import Any

from wekabridge.diff.tally import Check
from wekabridge.results import Model
from wekabridge.results.json_values import stored_fields

#: WEKA may first print a filter and its output's header, or why it has fallen back on ZeroR.
_PREAMBLE = re.compile(r"\nClassifier Model\n|ZeroR model is used:\n\n")


def check_model(check: Check, prefix: str, reference: Model, candidate: Model) -> None:
    expected, found = (
        tuple(model.header.names[index] for index in model.selected)
        for model in (reference, candidate)
    )
    if check.equal(f"{prefix}attributes of the model", expected, found):
        _check_part(check, f"{prefix}model", reference.parameters, candidate.parameters, expected)
    # WEKA's text of a selection and its classifier has more in it than the classifier's own.
    if candidate.selection is None and candidate.text is not None:
        texts = (_PREAMBLE.split(str(model.text))[-1] for model in (reference, candidate))
        lines = map(str.splitlines, texts)
        for number, pair in enumerate(zip_longest(*lines), 1):
            check.equal(f"{prefix}line {number} of the printed model", *pair)


def _check_part(
    check: Check, path: str, reference: Any, candidate: Any, attributes: Sequence[str]
) -> None:
    """Walk two models' parameters together, whatever the classifier."""
    if reference is None and candidate is None:
        return
    if _form(reference) != _form(candidate):
        check.equal(path, _form(reference), _form(candidate))
    elif is_dataclass(reference):
        for name, part in stored_fields(reference).items():
            _check_part(check, f"{path}.{name}", part, getattr(candidate, name), attributes)
    elif isinstance(reference, tuple):
        keys = attributes if path.endswith(".estimators") else range(len(reference))
        for key, expected, found in zip(keys, reference, candidate, strict=False):
            _check_part(check, f"{path}[{key}]", expected, found, attributes)
    elif isinstance(reference, str):
        check.equal(path, reference, candidate)
    else:
        check.arrays(path, reference, candidate)


def _form(part: object) -> str:
    if isinstance(part, tuple):
        return f"{len(part)} parts"
    if part is None:
        return "absent"
    return type(part).__name__ if is_dataclass(part) else "numbers"
