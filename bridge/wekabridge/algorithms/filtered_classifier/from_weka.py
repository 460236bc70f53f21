from wekabridge.algorithms.catalogue import read_parameters
from wekabridge.algorithms.filtered_classifier.parameters import FilteredClassifierParameters
from wekabridge.java.instances import to_dataset
from wekabridge.java.objects import JavaObject, field
from wekabridge.results.filter_parameters import FilterParameters


def read(classifier: JavaObject) -> FilteredClassifierParameters | None:
    draws_attributes = any(
        field(classifier, name) is not None for name in ("m_ReorderOriginal", "m_ReorderFiltered")
    )
    if draws_attributes or classifier.getDoNotCheckForModifiedClassAttribute():
        return None
    fitted: object = read_parameters(classifier.getFilter())
    inner = read_parameters(classifier.getClassifier())
    if not isinstance(fitted, FilterParameters) or inner is None:
        return None
    header = to_dataset(field(classifier, "m_FilteredInstances"))
    # A filter that ignores the class keeps no index of it in its own header.
    given = field(classifier.getFilter(), "m_InputFormat").attribute(header.class_attribute.name)
    return FilteredClassifierParameters(int(given.index()), fitted, inner, header)
