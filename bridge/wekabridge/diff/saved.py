"""One of WEKA's saved models as the reference."""

from collections.abc import Sequence
from typing import Any

from wekabridge.api import DataLike, as_test
from wekabridge.diff.answers import compare_answers
from wekabridge.diff.comparison import Comparison
from wekabridge.models import evaluate, load_model
from wekabridge.results import Model
from wekabridge.specs import Math
from wekabridge_arff.files import FilePath


def compare_saved(
    model: Model | FilePath,
    data: DataLike,
    candidate: Any,
    tolerance: float | None,
    math: Math | None,
    native_math: Math | None,
    jars: Sequence[FilePath],
) -> Comparison:
    model = model if isinstance(model, Model) else load_model(model, jars=jars)
    reference = evaluate(model, data, engine="weka", math=math, jars=jars)
    if candidate is None:
        native = evaluate(model, data, engine="native", math=native_math or math).predictions
        answers = native.predicted, getattr(native, "probabilities", None)
        return compare_answers(reference, *answers, "native", None)
    from wekabridge.diff.ports import answers_of

    rows = as_test(data, model.header)
    assert rows is not None
    rows = rows.matched_to(model.header)
    return compare_answers(
        reference, *answers_of(candidate, rows), type(candidate).__name__, tolerance
    )
