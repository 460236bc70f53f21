"""WEKA's .model files: a serialised classifier, then the header of its training data.

Deserialising can run the code of any class that a file names, so a file may name only the
classes that ``admission`` allows.
"""

import gzip
import io
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache

import jpype

from wekabridge.engines.weka.jvm import admission, hints, runtime
from wekabridge.engines.weka.jvm.training import distributions
from wekabridge.errors import TrainingError
from wekabridge.java.instances import attribute_names
from wekabridge.java.objects import (
    JavaObject,
    class_name,
    field,
    is_a,
    java,
    message_of,
    reported_as,
)
from wekabridge.java.threads import PerThread
from wekabridge.specs import ExactMath, exact_math
from wekabridge_arff import DataError

MOST_BYTES = 2**30
#: A perceptron's units refer to one another, and so nest about four deep for each hidden unit.
MOST_DEPTH = 20_000


_STREAM_MAGIC = b"\xac\xed"
_GZIP_MAGIC = b"\x1f\x8b"
#: A hash table may declare more slots than its file has bytes, but not by much.
_SPARE_SLOTS = 2**16
#: A file has no field for its math. WEKA's filters leave their marks on the relation's name too.
_PORTABLE_MARK = "-wekabridge.portable-math"
_installing = threading.Lock()


def write(classifier: JavaObject, instances: JavaObject) -> bytes:
    content, header = java("java.io.ByteArrayOutputStream")(), instances.stringFreeStructure()
    if runtime.installation.math == "portable":
        header.setRelationName(header.relationName() + _PORTABLE_MARK)
    with reported_as(TrainingError, f"WEKA cannot save this {class_name(classifier)}"):
        stream = java("java.io.ObjectOutputStream")(content)
        stream.writeObject(classifier)
        stream.writeObject(header)
        stream.close()
    return bytes(content.toByteArray())


def relation_and_math(header: JavaObject) -> tuple[str, ExactMath]:
    """A file without the mark comes from a stock JVM, whose math is taken to be this machine's."""
    relation: str = header.relationName()
    is_marked = relation.endswith(_PORTABLE_MARK)
    return relation.removesuffix(_PORTABLE_MARK), exact_math("portable" if is_marked else None)


def unpacked(content: bytes) -> bytes:
    """Return a file's serialised objects, gzipped or not."""
    if content.startswith(_GZIP_MAGIC):
        try:
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MOST_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise DataError("The gzipped model is cut off or damaged.") from None
    if len(content) > MOST_BYTES:
        raise DataError(f"The model is larger than the limit of {MOST_BYTES // 2**20} MiB.")
    if not content.startswith(_STREAM_MAGIC):
        raise DataError("This is not a WEKA .model file: it holds no serialised Java objects.")
    return content


def read(content: bytes) -> tuple[JavaObject, JavaObject]:
    """Return the classifier and the header in unpacked content."""
    try:
        with _filtering(_allow_list(len(content))):
            return _read_objects(content)
    except jpype.JException as error:
        raise DataError(_why_unreadable(error, content)) from None


@contextmanager
def guarded(size: int) -> Iterator[None]:
    """Filter the streams that a model opens itself, whose objects nobody gets to inspect."""
    with _filtering(_allow_list(size, inspected=False)):
        yield


def unwrapped(classifier: JavaObject, header: JavaObject) -> JavaObject:
    """Return what is inside an InputMappedClassifier that maps the file's header to itself."""
    if class_name(classifier) != admission.INPUT_MAPPED:
        return classifier
    # It may match names whatever their case or padding, and so take one column for another.
    names = {name.strip().casefold() for name in attribute_names(header)}
    is_plain = len(names) == header.numAttributes()
    own = field(classifier, "m_modelHeader")
    return (
        classifier.getClassifier()
        if is_plain and own is not None and header.equalHeaders(own)
        else classifier
    )


def check_readable(content: bytes) -> None:
    """Raise what predicting would, if it would refuse this file."""
    content = unpacked(content)
    classifier, header = read(content)
    header.add(java("weka.core.DenseInstance")(header.numAttributes()))
    # Any complaint about the row itself, in which every value is missing, is beside the point.
    with _noting(_allow_list(len(content), inspected=False)) as refused, suppress(TrainingError):
        distributions(classifier, header)
    if refused:
        raise DataError(f"The model copies a {refused[0][0].getTypeName()} as it predicts.")


def _read_objects(content: bytes) -> tuple[JavaObject, JavaObject]:
    source = java("java.io.BufferedInputStream")(java("java.io.ByteArrayInputStream")(content))
    stream = java("weka.core.SerializationHelper").getObjectInputStream(source)
    classifier = stream.readObject()
    admission.inspect(stream)
    if not is_a(classifier, "weka.classifiers.Classifier"):
        found = "nothing" if classifier is None else f"a {type(classifier).__name__}"
        raise DataError(f"The file holds {found}, not a WEKA classifier.")
    header: JavaObject = stream.readObject() if source.available() else None
    admission.inspect(stream)
    if not is_a(header, "weka.core.Instances") or header.classIndex() < 0:
        raise DataError(
            "The model has no header, so its attributes are unknown. Save it from the Explorer "
            "or with WEKA's -d, or write the training data's header after the classifier."
        )
    return classifier, header


def _why_unreadable(error: JavaObject, content: bytes) -> str:
    message = message_of(error)
    if is_a(error, "java.lang.ClassNotFoundException"):
        name = message.split()[-1]
        hint = hints.missing_package(
            name.rpartition(".")[2].partition("$")[0], runtime.installation
        )
        return (
            f"The model needs the class {name}.{hint or ' Give its jar, or install its package.'}"
        )
    if is_a(error, "java.io.EOFException") or "unexpected EOF" in message:
        return "The model is cut off."
    if "filter status: REJECTED" in message:
        return _why_refused(content)
    return f"The model is damaged, or from another version of WEKA: {message}"


@contextmanager
def _noting(allow_list: JavaObject) -> Iterator[list[tuple[JavaObject, int, int]]]:
    """Filter more slowly, and note the class, depth and array length of whatever is stopped."""
    refused = []

    def check(item: JavaObject) -> JavaObject:
        status = allow_list.checkInput(item)
        if status.name() == "REJECTED":
            refused.append((item.serialClass(), item.depth(), item.arrayLength()))
        return status

    with _filtering(jpype.JProxy("java.io.ObjectInputFilter", {"checkInput": check})):
        yield refused


def _why_refused(content: bytes) -> str:
    with _noting(_allow_list(len(content))) as refused, suppress(jpype.JException):
        _read_objects(content)
    kind, depth, length = refused[0]
    if depth > MOST_DEPTH:
        return f"The model nests objects deeper than the limit of {MOST_DEPTH}."
    if length > len(content) + _SPARE_SLOTS:
        return f"The model is cut off or damaged: it declares an array of {length} values."
    name = kind.getTypeName()
    remedy = (
        "It can open other models or call Java methods by name."
        if admission.is_refused(name)
        else "If it belongs to a plug-in that you trust, give that plug-in's jar."
    )
    return f"The model holds a {name}, which is not among the classes allowed in one. {remedy}"


def _allow_list(size: int, *, inspected: bool = True) -> JavaObject:
    limits = f"maxdepth={MOST_DEPTH};maxarray={size + _SPARE_SLOTS}"
    classes = admission.patterns(inspected)
    return java("java.io.ObjectInputFilter$Config").createFilter(f"{limits};{classes}")


@contextmanager
def _filtering(input_filter: JavaObject) -> Iterator[None]:
    with _installing:
        filters = _filters()
    with filters.using(input_filter):
        yield


@cache
def _filters() -> PerThread:
    """Install the JVM's one filter, which lets WEKA's own copying of objects go unchecked."""
    config = java("java.io.ObjectInputFilter$Config")
    filters = PerThread("java.io.ObjectInputFilter", "checkInput", config.createFilter("*"))
    config.setSerialFilter(filters.proxy)
    return filters
