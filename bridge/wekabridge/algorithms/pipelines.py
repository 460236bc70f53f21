"""A pipeline as one classifier, whose stages are nested in each other, and back."""

from contextlib import suppress
from dataclasses import replace

from wekabridge.algorithms.attribute_selected.spec import AttributeSelectedClassifierSpec
from wekabridge.algorithms.filtered_classifier.spec import FilteredClassifierSpec
from wekabridge.errors import UnsupportedError
from wekabridge.specs import Pipeline, Scheme, Selector


def as_classifier(pipeline: Pipeline) -> Scheme:
    classifier = pipeline.classifier
    if pipeline.selector is not None:
        options = ("-E", str(pipeline.selector.evaluator), "-S", str(pipeline.selector.search))
        classifier = Scheme(AttributeSelectedClassifierSpec.class_name, options).around(classifier)
    for each in reversed(pipeline.filters):
        classifier = Scheme(FilteredClassifierSpec.class_name, ("-F", str(each))).around(classifier)
    return classifier


def as_pipeline(classifier: Scheme) -> Pipeline:
    """Take apart as many stages as a pipeline can hold."""
    with suppress(UnsupportedError):
        if AttributeSelectedClassifierSpec.describes(classifier):
            selecting = AttributeSelectedClassifierSpec.from_scheme(classifier)
            return Pipeline(selecting.classifier, Selector(selecting.evaluator, selecting.search))
        if FilteredClassifierSpec.describes(classifier):
            filtering = FilteredClassifierSpec.from_scheme(classifier)
            if filtering.seed == FilteredClassifierSpec.seed:
                rest = as_pipeline(filtering.classifier)
                return replace(rest, filters=(filtering.filter, *rest.filters))
    return Pipeline(classifier)
