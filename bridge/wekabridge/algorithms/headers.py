"""The headers that pass between the stages of a pipeline."""

from collections.abc import Iterator, Sequence

from wekabridge.numerics.java_text import quoted
from wekabridge_arff import Attribute, Dataset


def class_last(header: Dataset) -> Dataset:
    return header.keep([*header.predictors, header.class_index])


def header_text(header: Dataset) -> str:
    """Return a header as WEKA prints it. Our ARFF writer quotes some names in another way."""
    lines = [f"@relation {quoted(header.relation)}", "", *_declared(header.attributes)]
    return "\n".join([*lines, "", "@data", ""])


def _declared(attributes: Sequence[Attribute]) -> Iterator[str]:
    for attribute in attributes:
        name, kind = quoted(attribute.name), str(attribute.kind)
        if kind == "nominal":
            kind = "{" + ",".join(map(quoted, attribute.labels)) + "}"
        elif attribute.date_format is not None:
            kind += f" {quoted(attribute.date_format)}"
        yield f"@attribute {name} {kind}"
        if kind == "relational":
            yield from (*_declared(attribute.attributes), f"@end {name}")
