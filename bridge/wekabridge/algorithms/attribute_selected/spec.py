from dataclasses import dataclass

from wekabridge.specs import CLASSIFIER_FLAGS, Scheme, Spec, scheme_option


@dataclass(frozen=True, kw_only=True)
class AttributeSelectedClassifierSpec(Spec):
    class_name = "weka.classifiers.meta.AttributeSelectedClassifier"
    listing = f"-E=CfsSubsetEval -S=BestFirst -W=J48 {CLASSIFIER_FLAGS} --"
    class_kinds = ("nominal", "numeric")
    attribute_kinds = ("numeric", "nominal", "date", "string", "relational")

    evaluator: Scheme = scheme_option("-E", "weka.attributeSelection.CfsSubsetEval", "evaluator")
    search: Scheme = scheme_option("-S", "weka.attributeSelection.BestFirst", "search")
    classifier: Scheme = scheme_option(
        "-W", "weka.classifiers.trees.J48", "classifier", is_base=True
    )
