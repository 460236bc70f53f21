"""WEKA's .model files: a serialised classifier, then the header of its training data.

Deserialising can run the code of any class that a file names, so a file may name only the
classes allowed here.
"""

import gzip
import io
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache

import jpype

from wekabridge.engines.weka.class_names import classes_in
from wekabridge.engines.weka.jvm import runtime
from wekabridge.errors import TrainingError
from wekabridge.java.objects import JavaObject, class_name, is_a, java, message_of, reported_as
from wekabridge.java.threads import PerThread
from wekabridge.specs import ExactMath, exact_math
from wekabridge_arff import DataError

MOST_BYTES = 2**30
#: A perceptron's units refer to one another, and so nest about four deep for each hidden unit.
MOST_DEPTH = 20_000

#: Classes within the allowed packages that open other models, or call Java methods by name.
_REFUSED = (
    "weka.classifiers.misc.SerializedClassifier",
    "weka.classifiers.misc.InputMappedClassifier",
    "weka.filters.unsupervised.attribute.AddExpression",
    "weka.filters.unsupervised.attribute.MathExpression",
    "weka.filters.unsupervised.attribute.NumericTransform",
    "weka.filters.unsupervised.instance.SubsetByExpression",
)
_WEKA_PACKAGES = """
    classifiers.** attributeSelection.** filters.** estimators.** clusterers.** associations.*
    core.matrix.* core.neighboursearch.** core.stemmers.* core.stopwords.* core.tokenizers.*
"""
_WEKA_CORE = """
    AbstractInstance AlgVector Attribute AttributeLocator AttributeMetaInfo AttributeStats
    BinarySparseInstance Capabilities Capabilities$Capability ChebyshevDistance DateAttributeInfo
    DenseInstance DictionaryBuilder EuclideanDistance FastVector FilteredDistance Instance
    Instances ManhattanDistance Matrix MinkowskiDistance NominalAttributeInfo NormalizableDistance
    ProtectedProperties Queue Queue$QueueNode Range RelationalAttributeInfo RelationalLocator
    SelectedTag SerializedObject SingleIndex SparseInstance StringLocator Tag
"""
_JAVA = """
    lang.Boolean lang.Byte lang.Character lang.Double lang.Enum lang.Float lang.Integer lang.Long
    lang.Number lang.Object lang.Short lang.String lang.StringBuffer lang.StringBuilder
    io.File math.RoundingMode
    text.DateFormat text.DateFormatSymbols text.DecimalFormat text.DecimalFormatSymbols text.Format
    text.NumberFormat text.SimpleDateFormat
    util.ArrayList util.Arrays$ArrayList util.BitSet util.Calendar util.Date util.GregorianCalendar
    util.HashMap util.HashSet util.Hashtable util.LinkedHashMap util.LinkedHashSet util.LinkedList
    util.Locale util.Map$Entry util.Properties util.Random util.SimpleTimeZone util.Stack
    util.TimeZone util.TreeMap util.TreeSet util.Vector
    util.concurrent.atomic.AtomicInteger util.concurrent.atomic.AtomicLong
"""
_OTHERS = ("sun.util.calendar.ZoneInfo", "no.uib.cipr.matrix.*")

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
        with guarded(len(content)):
            return _read_objects(content)
    except jpype.JException as error:
        raise DataError(_why_unreadable(error, content)) from None


@contextmanager
def guarded(size: int) -> Iterator[None]:
    """Filter all that this thread deserialises, including streams that a model opens itself."""
    with _filtering(_allow_list(size)):
        yield


def _read_objects(content: bytes) -> tuple[JavaObject, JavaObject]:
    source = java("java.io.BufferedInputStream")(java("java.io.ByteArrayInputStream")(content))
    stream = java("weka.core.SerializationHelper").getObjectInputStream(source)
    classifier = stream.readObject()
    if not is_a(classifier, "weka.classifiers.Classifier"):
        found = "nothing" if classifier is None else f"a {type(classifier).__name__}"
        raise DataError(f"The file holds {found}, not a WEKA classifier.")
    header: JavaObject = stream.readObject() if source.available() else None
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
        return f"The model needs the class {name}. Give its jar, or install its package."
    if is_a(error, "java.io.EOFException") or "unexpected EOF" in message:
        return "The model is cut off."
    if "filter status: REJECTED" in message:
        return _why_refused(content)
    return f"The model is damaged, or from another version of WEKA: {message}"


def _why_refused(content: bytes) -> str:
    """Read again, through a slower filter that notes what the allow-list stops."""
    allow_list, refused = _allow_list(len(content)), []

    def check(item: JavaObject) -> JavaObject:
        status = allow_list.checkInput(item)
        if status.name() == "REJECTED":
            refused.append((item.serialClass(), item.depth(), item.arrayLength()))
        return status

    noting = jpype.JProxy("java.io.ObjectInputFilter", {"checkInput": check})
    with _filtering(noting), suppress(jpype.JException):
        _read_objects(content)
    kind, depth, length = refused[0]
    if depth > MOST_DEPTH:
        return f"The model nests objects deeper than the limit of {MOST_DEPTH}."
    if length > len(content) + _SPARE_SLOTS:
        return f"The model is cut off or damaged: it declares an array of {length} values."
    name = kind.getTypeName()
    remedy = (
        "It can open other models or call Java methods by name."
        if name in _REFUSED
        else "If it belongs to a plug-in that you trust, give that plug-in's jar."
    )
    return f"The model holds a {name}, which is not among the classes allowed in one. {remedy}"


def _allow_list(size: int) -> JavaObject:
    limits = f"maxdepth={MOST_DEPTH};maxarray={size + _SPARE_SLOTS}"
    return java("java.io.ObjectInputFilter$Config").createFilter(f"{limits};{_class_patterns()}")


@cache
def _class_patterns() -> str:
    return ";".join(
        [
            *(f"!{name}" for name in _REFUSED),
            *(f"weka.{name}" for name in _WEKA_PACKAGES.split()),
            *(f"weka.core.{name}" for name in _WEKA_CORE.split()),
            *(f"java.{name}" for name in _JAVA.split()),
            *_OTHERS,
            *(name for jar in runtime.installation.jars for name in classes_in(jar)),
            "!*",
        ]
    )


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
