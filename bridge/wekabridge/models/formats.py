"""Which file can hold which model."""

from dataclasses import replace
from pathlib import Path
from typing import Literal, NoReturn

from wekabridge.algorithms.catalogue import native_spec, with_role
from wekabridge.algorithms.pipelines import as_classifier, as_pipeline
from wekabridge.errors import SpecError, UnsupportedError
from wekabridge.results import Model, Parameters
from wekabridge.specs import Pipeline, Scheme
from wekabridge_arff import Dataset
from wekabridge_arff.files import FilePath

#: Evaluators that make new attributes, where others choose among the given ones.
_TRANSFORMERS = ("PrincipalComponents", "LatentSemanticAnalysis")


def format_of(path: FilePath) -> Literal["json", "model"]:
    name = Path(path).name.lower()
    if name.endswith(".json"):
        return "json"
    if name.endswith((".model", ".model.gz")):
        return "model"
    raise SpecError(f"{path}: a model's name ends in .json (native) or .model (WEKA's format).")


def check_savable(path: FilePath, data: Dataset, pipeline: Pipeline, engine: str) -> None:
    """Refuse, before any training, a model that the file could not hold."""
    if format_of(path) == "model":
        if engine == "native":
            refuse_native_as_weka(path)
        return
    pipeline = as_pipeline(as_classifier(pipeline))
    # WEKA's choice of columns can be stored whatever made it, but only as the first stage.
    stored = as_classifier(pipeline) if pipeline.filters else pipeline.classifier
    try:
        native_spec(stored, "classifier")
    except UnsupportedError:
        _refuse_as_native(path, str(replace(stored, name=stored.short_name)))
    if pipeline.selector and pipeline.selector.evaluator.short_name in _TRANSFORMERS:
        _refuse_as_native(path, f"the new attributes of {pipeline.selector.evaluator.short_name}")
    if any(attribute.weight != 1 for attribute in data.attributes):
        _refuse_as_native(path, "attribute weights")


def native_parameters(model: Model, path: FilePath) -> Parameters:
    """Return what a native file would hold of a trained model, or refuse the model."""
    if model.parameters is None:
        options = model.provenance.options
        parts = [options[role] for role in ("classifier", "evaluator") if role in options]
        _refuse_as_native(path, " after ".join(Scheme.parse(part).short_name for part in parts))
    return model.parameters


def refuse_native_as_weka(path: FilePath) -> NoReturn:
    raise SpecError(
        f"{path}: only WEKA can make a .model file. Train on the weka engine, or save as .json."
    )


def _refuse_as_native(path: FilePath, what: str) -> NoReturn:
    names = ", ".join(algorithm.name for algorithm in with_role("classifier"))
    raise UnsupportedError(
        f"{path}: a native model cannot hold {what}. It holds {names}, without attribute weights. "
        "Anything else needs a .model file and WEKA."
    )
