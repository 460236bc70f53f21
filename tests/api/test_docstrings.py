"""Everything public says what it takes or holds, and its examples run."""

import doctest
import importlib
import inspect
import re
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

import wekabridge as wb
import wekabridge_arff

PUBLIC = {name: getattr(wb, name) for name in wb.__all__}
FUNCTIONS = [name for name, value in PUBLIC.items() if inspect.isfunction(value)]
# The estimators are dataclasses too, and are documented by their parameters.
RESULTS = [
    name
    for name, value in PUBLIC.items()
    if is_dataclass(value)
    and value.__module__.startswith("wekabridge.")
    and not hasattr(value, "get_params")
]


def names_under(heading, value):
    """Return the names that a section of a numpydoc docstring describes."""
    pattern = rf"^{heading}\n-+\n(.*?)(?=^\w[\w ]*\n-+$|\Z)"
    section = re.search(pattern, inspect.getdoc(value) or "", re.MULTILINE | re.DOTALL)
    described = re.findall(r"^(\S[^:\n]*).*\n    ", section[1] if section else "", re.MULTILINE)
    return {name for line in described for name in re.findall(r"\w+", line)}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_describes_each_parameter_and_has_an_example(name):
    function = PUBLIC[name]
    described, expected = names_under("Parameters", function), set()
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind is parameter.VAR_KEYWORD and parameter.name not in described:
            (keywords,) = get_args(get_type_hints(function)[parameter.name])
            expected |= keywords.__annotations__.keys()
        else:
            expected.add(parameter.name)
    # The API passes class_kind to the readers, and a user has no need of it.
    assert described - {"class_kind"} == expected - {"class_kind"}
    assert re.search(r"^Examples\n-+\n.*>>> ", inspect.getdoc(function), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_describes_each_attribute(name):
    kind = PUBLIC[name]
    own = {each.name for each in fields(kind)}
    assert own <= names_under("Attributes", kind) <= {*own, *dir(kind)}


def modules_with_examples():
    for root in (Path(package.__file__).parent for package in (wb, wekabridge_arff)):
        for file in sorted(root.rglob("*.py")):
            if ">>> " in file.read_text("utf-8"):
                parts = file.relative_to(root.parent).with_suffix("").parts
                yield ".".join(parts).removesuffix(".__init__")


@pytest.mark.parametrize("name", list(modules_with_examples()))
def test_the_examples_hold(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    module = importlib.import_module(name)
    failed, tried = doctest.testmod(module, optionflags=doctest.NORMALIZE_WHITESPACE)
    assert (failed, tried > 0) == (0, True)
