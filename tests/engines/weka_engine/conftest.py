import struct
import subprocess
import zipfile
from dataclasses import replace

import numpy as np
import pytest

import wekabridge as wb
from wekabridge.engines.weka import WekaEngine
from wekabridge_arff import Attribute, Dataset


@pytest.fixture(scope="session")
def engine():
    return WekaEngine(math="portable")


@pytest.fixture(scope="session")
def wisconsin():
    return wb.load_wisconsin().drop_missing().take(range(200))


@pytest.fixture(scope="session")
def mixed():
    """Weighted rows, missing values, and three classes in the second column."""
    random = np.random.RandomState(0)
    classes = random.randint(3, size=90)
    values = np.column_stack(
        [
            np.round(classes + random.normal(size=90), 1),
            classes,
            (classes + (random.rand(90) < 0.3)) % 3,
            np.round(random.normal(size=90), 2),
            np.round(3 * classes + random.normal(size=90), 1),
        ]
    )
    values[random.randint(90, size=8), [0, 2, 3, 4] * 2] = np.nan
    attributes = [
        Attribute("width"),
        Attribute("kind", "nominal", ("jug", "bowl", "vase")),
        Attribute("glaze", "nominal", ("matte", "satin", "gloss")),
        Attribute("noise"),
        Attribute("height"),
    ]
    return Dataset(attributes, values, random.choice([0.5, 1, 2], size=90), class_index=1)


@pytest.fixture(scope="session")
def unweighted(mixed):
    """The same for CFS, which refuses weights."""
    return replace(mixed, weights=None)


@pytest.fixture(scope="session")
def output_of():
    """Runs one of WEKA's own command lines."""

    def run(command):
        finished = subprocess.run(command.argv, capture_output=True, text=True, check=True)
        assert finished.stdout.strip(), finished.stderr
        return finished.stdout

    return run


@pytest.fixture(scope="session")
def make_parity_jar():
    """Writes a jar with a classifier that predicts the parity of the first attribute.

    Given a ``parent``, the class only inherits from that.
    """

    def make(path, name, parent=None):
        path.parent.mkdir(parents=True, exist_ok=True)
        internal_name = name.replace(".", "/")
        with zipfile.ZipFile(path, "a" if parent else "w") as jar:
            jar.writestr(f"{internal_name}.class", _parity_class(internal_name, parent))
        return path

    return make


@pytest.fixture(scope="session")
def parity_jar(make_parity_jar, tmp_path_factory):
    return make_parity_jar(tmp_path_factory.mktemp("plüg in") / "parity.jar", "org.example.Parity")


def _parity_class(name, inherited):
    """Assemble a class file (JVM specification, chapter 4), as the bundled Java has no compiler."""
    pool = []

    def constant(entry):
        pool.append(entry)
        return struct.pack(">H", len(pool))

    def text(value):
        return constant(b"\x01" + struct.pack(">H", len(value)) + value.encode())

    def class_(value):
        return constant(b"\x07" + text(value))

    def member(tag, owner, member_name, descriptor):
        return constant(
            tag + class_(owner) + constant(b"\x0c" + text(member_name) + text(descriptor))
        )

    def method(method_name, descriptor, code):
        body = struct.pack(">HHI", 2, 2, len(code)) + code + b"\0\0\0\0"
        attribute = text("Code") + struct.pack(">I", len(body)) + body
        return b"\0\x01" + text(method_name) + text(descriptor) + b"\0\x01" + attribute

    parent = (inherited or "weka.classifiers.AbstractClassifier").replace(".", "/")
    super_init = member(b"\x0a", parent, "<init>", "()V")
    value = member(b"\x0b", "weka/core/Instance", "value", "(I)D")
    methods = [
        # super();
        method("<init>", "()V", b"\x2a\xb7" + super_init + b"\xb1"),
        # return;
        method("buildClassifier", "(Lweka/core/Instances;)V", b"\xb1"),
        # return (int) row.value(0) & 1;
        method(
            "classifyInstance",
            "(Lweka/core/Instance;)D",
            b"\x2b\x03\xb9" + value + b"\x02\0\x8e\x04\x7e\x87\xaf",
        ),
    ][: 1 if inherited else None]
    declaration = b"\0\x21" + class_(name) + class_(parent) + b"\0\0\0\0"
    return b"".join(
        [
            struct.pack(">IHHH", 0xCAFEBABE, 0, 52, len(pool) + 1),
            *pool,
            declaration,
            struct.pack(">H", len(methods)),
            *methods,
            b"\0\0",
        ]
    )
