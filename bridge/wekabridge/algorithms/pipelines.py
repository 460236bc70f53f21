"""A pipeline as one classifier, whose stages are nested in each other, and back."""

from wekabridge.algorithms.attribute_selected.spec import AttributeSelectedClassifierSpec
from wekabridge.specs import Pipeline, Scheme, Selector


def as_classifier(pipeline: Pipeline) -> Scheme:
    if pipeline.selector is None:
        return pipeline.classifier
    options = ("-E", str(pipeline.selector.evaluator), "-S", str(pipeline.selector.search))
    return Scheme(AttributeSelectedClassifierSpec.class_name, options).around(pipeline.classifier)


def as_pipeline(classifier: Scheme) -> Pipeline:
    if not AttributeSelectedClassifierSpec.describes(classifier):
        return Pipeline(classifier)
    spec = AttributeSelectedClassifierSpec.from_scheme(classifier)
    return Pipeline(spec.classifier, Selector(spec.evaluator, spec.search))
