"""Which file can hold which model."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NoReturn

from wekabridge.errors import SpecError, UnsupportedError
from wekabridge.parameters import NaiveBayesParameters, Parameters
from wekabridge.results import Model
from wekabridge.specs import EngineName, Pipeline, Scheme
from wekabridge_arff import Dataset
from wekabridge_arff.files import FilePath

NATIVE_CLASSIFIERS = (
    "NaiveBayes",
    "NaiveBayesUpdateable",
    "WeightedNaiveBayes",
    "MultilayerPerceptron",
    "ZeroR",
)
#: Evaluators that make new attributes, where others choose among the given ones.
_TRANSFORMERS = ("PrincipalComponents", "LatentSemanticAnalysis")


def format_of(path: FilePath) -> Literal["json", "model"]:
    name = Path(path).name.lower()
    if name.endswith(".json"):
        return "json"
    if name.endswith((".model", ".model.gz")):
        return "model"
    raise SpecError(f"{path}: a model's name ends in .json (native) or .model (WEKA's format).")


def check_savable(path: FilePath, data: Dataset, pipeline: Pipeline, engine: EngineName) -> None:
    """Refuse, before any training, a model that the file could not hold."""
    if format_of(path) == "model":
        if engine != "weka":
            refuse_native_as_weka(path)
        return
    classifier = pipeline.classifier
    evaluator = pipeline.selector.evaluator if pipeline.selector else None
    if classifier.short_name == "AttributeSelectedClassifier" and evaluator is None:
        evaluator = Scheme.parse(classifier.value_of("-E", "CfsSubsetEval"))
        classifier = classifier.base("-W", "J48")
    if classifier.short_name not in NATIVE_CLASSIFIERS:
        _refuse_as_native(path, classifier.short_name)
    if evaluator is not None and evaluator.short_name in _TRANSFORMERS:
        _refuse_as_native(path, f"the new attributes of {evaluator.short_name}")
    if "NaiveBayes" in classifier.short_name:
        _check_unweighted(path, (attribute.weight for attribute in data.attributes))


def native_parameters(model: Model, path: FilePath) -> Parameters:
    """Return what a native file would hold of a trained model, or refuse the model."""
    if model.parameters is None:
        options = model.provenance.options
        parts = [options[role] for role in ("classifier", "evaluator") if role in options]
        _refuse_as_native(path, " after ".join(Scheme.parse(part).short_name for part in parts))
    if isinstance(model.parameters, NaiveBayesParameters):
        _check_unweighted(path, model.parameters.exponents)
    return model.parameters


def refuse_native_as_weka(path: FilePath) -> NoReturn:
    raise SpecError(
        f"{path}: only WEKA can make a .model file. Train on the weka engine, or save as .json."
    )


def _check_unweighted(path: FilePath, attribute_weights: Iterable[float]) -> None:
    if any(weight != 1 for weight in attribute_weights):
        _refuse_as_native(path, "NaiveBayes with attribute weights")


def _refuse_as_native(path: FilePath, what: str) -> NoReturn:
    raise UnsupportedError(
        f"{path}: a native model cannot hold {what}. It holds {', '.join(NATIVE_CLASSIFIERS)}, on "
        "all or some of the data's attributes. Anything else needs a .model file and WEKA."
    )
