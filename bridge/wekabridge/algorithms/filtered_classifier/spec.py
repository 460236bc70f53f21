from dataclasses import dataclass

from wekabridge.specs import CLASSIFIER_FLAGS, Scheme, Spec, option, scheme_option


@dataclass(frozen=True, kw_only=True)
class FilteredClassifierSpec(Spec):
    class_name = "weka.classifiers.meta.FilteredClassifier"
    listing = f"-F=supervised.attribute.Discretize -S=1 -W=J48 {CLASSIFIER_FLAGS} --"
    attribute_kinds = ("numeric", "nominal", "date", "string", "relational")
    class_kinds = ("nominal", "numeric")
    takes_seed = True
    unsupported = ("-doNotCheckForModifiedClassAttribute",)

    filter: Scheme = scheme_option("-F", "weka.filters.supervised.attribute.Discretize", "filter")
    seed: int = option("-S", 1, expects="an integer")
    classifier: Scheme = scheme_option(
        "-W", "weka.classifiers.trees.J48", "classifier", is_base=True
    )
