"""What the page and the JSON endpoint say about a model and a prediction."""

import math
from dataclasses import dataclass
from typing import Any
from unicodedata import east_asian_width

import numpy as np
from markupsafe import Markup

from wekabridge.results import Model
from wekabridge.specs import Scheme
from wekabridge.web.fields import Field
from wekabridge.web.predictor import Outcome, Predictor

NOTICE = "For research, not for diagnosis."

_HUGE_FACTOR = 1e6
_NO_PUSH = math.log(1.05)
_DIGITS_SHOWN = 5
#: How many letters a menu shows on a small phone, in half a row and in a whole one.
_HALF_ROW, _WHOLE_ROW = 9, 22


@dataclass(frozen=True)
class Bar:
    """A line of the chart. ``length`` runs from -1, fully left, to 1, fully right."""

    name: str
    value: str
    length: float
    factor: str
    towards: str | None


@dataclass(frozen=True)
class Rates:
    """A class's cross-validated sensitivity and specificity, NaN where no rows tell."""

    label: str
    rows: float
    sensitivity: float
    specificity: float


def probability_text(share: float) -> str:
    """Never round to certainty."""
    if share >= 0.9995:
        return "over 99.9%"
    return "under 0.1%" if share < 0.0005 else rate_text(share)


def rate_text(share: float) -> str:
    return "unknown" if math.isnan(share) else f"{share:.1%}"


def breakable(name: str) -> Markup:
    """Escape a name, and let it wrap after its underscores."""
    return Markup("_<wbr>").join(name.split("_"))


def control(field: Field) -> str:
    """Choose how to ask for a value. A menu cannot wrap its labels, so long ones become a list."""
    if field.attribute.kind != "nominal":
        return "entry"
    widest = max((sum(map(_letter_width, label)) for label in field.attribute.labels), default=0)
    return "menu" if widest <= _HALF_ROW else "wide-menu" if widest <= _WHOLE_ROW else "list"


def _letter_width(letter: str) -> float:
    if east_asian_width(letter) in "WF" or letter in "MWmw@%":
        return 1.8
    return 1.3 if letter.isupper() else 1


def predicted_text(predictor: Predictor, outcome: Outcome) -> str:
    """Return the label, the date, or the number with its fraction rounded."""
    value = outcome.predicted
    if predictor.target.attribute.kind == "numeric":
        value = float(f"{value:.{max(_DIGITS_SHOWN, len(f'{abs(value):.0f}'))}g}")
    return predictor.target.spell(value)


def is_filtered(model: Model) -> bool:
    """Whether the classifier reads values that a filter may have changed."""
    stage = model.parameters
    while stage is not None and not hasattr(stage, "filter"):
        stage = getattr(stage, "inner", None)
    return stage is not None


def classifier_name(model: Model) -> str:
    return Scheme(model.provenance.options.get("classifier", "").partition(" ")[0]).short_name


def bars(predictor: Predictor, outcome: Outcome) -> list[Bar]:
    """Return the known values' pushes, strongest first, and then the prior's."""
    explanation = outcome.explanation
    if explanation is None:
        return []
    terms = [
        (predictor.fields[place].name, predictor.fields[place].spell(outcome.values[place]), push)
        for place, push in sorted(explanation.pushes.items(), key=lambda item: -abs(item[1]))
    ]
    terms.append(("Starting odds", "", explanation.prior))
    # One value that all but rules a class out must not flatten the rest.
    longest = min(max(1.0, *(abs(push) for *_, push in terms)), math.log(_HUGE_FACTOR))
    sides = predictor.labels[explanation.against], predictor.labels[explanation.towards]
    return [
        Bar(
            name,
            value,
            max(-1.0, min(1.0, push / longest)),
            _factor_text(math.exp(abs(push))),
            sides[push > 0] if abs(push) >= _NO_PUSH else None,
        )
        for name, value, push in terms
    ]


def _factor_text(factor: float) -> str:
    if factor >= _HUGE_FACTOR:
        return "over a million"
    return f"{factor:.1f}" if factor < 10 else f"{factor:,.0f}"


def rates(model: Model) -> list[Rates]:
    if model.validation is None:
        return []
    confusion = model.validation.confusion
    actual, right = confusion.sum(axis=1), np.diag(confusion)
    others, false_alarms = confusion.sum() - actual, confusion.sum(axis=0) - right
    with np.errstate(invalid="ignore"):
        columns = np.array([actual, right / actual, (others - false_alarms) / others])
    return [Rates(*line) for line in zip(model.header.labels, *columns.tolist(), strict=True)]


def model_record(predictor: Predictor) -> dict[str, Any]:
    model = predictor.model
    return {
        "notice": NOTICE,
        "classifier": classifier_name(model),
        "class": model.header.class_attribute.name,
        "labels": predictor.labels or None,
        "attributes": [
            {
                "name": field.name,
                "kind": field.attribute.kind,
                "labels": field.attribute.labels or None,
                "range": field.limits and list(map(_finite, field.limits)),
            }
            for field in predictor.fields
        ],
        "validation": model.validation
        and {
            "mode": model.validation.mode,
            "sensitivity": {each.label: _finite(each.sensitivity) for each in rates(model)},
            "specificity": {each.label: _finite(each.specificity) for each in rates(model)},
        },
    }


def outcome_record(predictor: Predictor, outcome: Outcome) -> dict[str, Any]:
    labels, explanation, shares = predictor.labels, outcome.explanation, outcome.probabilities
    return {
        "notice": NOTICE,
        "predicted": labels[int(outcome.predicted)] if labels else outcome.predicted,
        "probabilities": None
        if shares is None
        else dict(zip(labels, shares.tolist(), strict=True)),
        "unknown": outcome.unknown,
        "path": outcome.path,
        "log_odds": explanation
        and {
            "of": labels[explanation.towards],
            "against": labels[explanation.against],
            "prior": explanation.prior,
            "values": {predictor.fields[p].name: push for p, push in explanation.pushes.items()},
        },
    }


def _finite(number: float) -> float | None:
    return number if math.isfinite(number) else None
