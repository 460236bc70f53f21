"""What WEKA's classes say that they can take."""

from contextlib import suppress

import jpype

from wekabridge.engines.weka.class_names import CLASSIFIERS, SELECTION
from wekabridge.engines.weka.jvm import classes, schemes
from wekabridge.errors import SpecError
from wekabridge.java.objects import java
from wekabridge.specs import Scheme


def class_kinds(scheme: Scheme) -> list[str]:
    """Return "nominal", "numeric" or both. A filter, or a mistaken scheme, rules out neither."""
    capability = java("weka.core.Capabilities$Capability")
    needed = {"nominal": capability.BINARY_CLASS, "numeric": capability.NUMERIC_CLASS}
    for role, package in ((classes.CLASSIFIER, CLASSIFIERS), (classes.EVALUATOR, SELECTION)):
        expanded = classes.class_names().expand(scheme, package)
        with suppress(SpecError, jpype.JException):
            if expanded.name.startswith(package) or not expanded.name.startswith("weka."):
                handled = schemes.template(expanded, role, ()).getCapabilities()
                return [kind for kind, each in needed.items() if handled.handles(each)]
    return list(needed)
