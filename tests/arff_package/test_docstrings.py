import doctest
import importlib
import inspect
import re
from pathlib import Path
from typing import get_args

import pytest

import wekabridge_arff

PUBLIC = ["Dataset", "Attribute", "read", "read_like", "write"]
PUBLIC += [f"{way}_{kind}" for way in ("from", "to") for kind in ("frame", "arrays", "liac")]


def modules_with_examples():
    root = Path(wekabridge_arff.__file__).parent
    files = (file for file in root.rglob("*.py") if ">>> " in file.read_text("utf-8"))
    return sorted(".".join(file.relative_to(root.parent).with_suffix("").parts) for file in files)


@pytest.mark.parametrize("name", modules_with_examples())
def test_the_examples_hold(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testmod(importlib.import_module(name))
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_name_has_an_example_and_lists_every_parameter(name):
    public = getattr(wekabridge_arff, name)
    parameters = set()
    for each in inspect.signature(public).parameters.values():
        is_options = each.kind is each.VAR_KEYWORD
        parameters.update(
            get_args(each.annotation)[0].__annotations__ if is_options else [each.name]
        )
    _, listing, example = re.split(r"(?:Parameters|Examples)\n-+\n", inspect.getdoc(public))
    assert set(", ".join(re.findall(r"(?m)^\w.*", listing)).split(", ")) == parameters
    assert f"wb.{name}(" in example
