"""Every public estimator describes its parameters, and has an example that works."""

import doctest
import inspect
import re

import pytest

import wekabridge as wb

PUBLIC = [getattr(wb, name) for name in wb.__all__]
each_estimator = pytest.mark.parametrize(
    "kind", [kind for kind in PUBLIC if hasattr(kind, "get_metadata_routing")]
)


def section(kind, title):
    # A class does not inherit __doc__, and so cannot pass on its base's.
    paragraphs = inspect.cleandoc(kind.__doc__).split("\n\n")
    (found,) = (each for each in paragraphs if each.startswith(f"{title}\n{'-' * len(title)}\n"))
    return found


@each_estimator
def test_each_parameter_is_described(kind):
    entries = re.findall(r"^(\w.*)\n    \S", section(kind, "Parameters"), re.MULTILINE)
    described = [name for entry in entries for name in entry.split(", ")]
    assert sorted(described) == sorted(inspect.signature(kind).parameters)


@each_estimator
def test_the_example_holds_as_it_stands(kind):
    text = section(kind, "Examples")
    example = doctest.DocTestParser().get_doctest(text, {}, kind.__name__, None, None)
    assert f"wb.{kind.__name__}(" in text
    assert any(step.want for step in example.examples)
    assert doctest.DocTestRunner().run(example).failed == 0
