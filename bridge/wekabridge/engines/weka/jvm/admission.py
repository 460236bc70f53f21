"""Which classes a model file may hold, and with which settings."""

import zipfile
from collections.abc import Callable, Iterator
from functools import cache

from wekabridge.engines.weka.class_names import classes_in, plug_in_classes
from wekabridge.engines.weka.jvm import runtime
from wekabridge.java.objects import JavaObject, field, implement, java, method_handle, short_name
from wekabridge_arff import DataError

INPUT_MAPPED = "weka.classifiers.misc.InputMappedClassifier"

#: Classes within the allowed packages that open other models, or call Java methods by name.
_REFUSED = (
    "weka.classifiers.misc.SerializedClassifier",
    "weka.core.expressionlanguage.common.JavaMacro",
)
_WEKA_PACKAGES = """
    classifiers.** attributeSelection.** filters.** estimators.** clusterers.** associations.*
    core.expressionlanguage.common.* core.expressionlanguage.weka.* experiment.Stats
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
    util.concurrent.atomic.AtomicInteger util.concurrent.atomic.AtomicLong util.regex.Pattern
"""
_OTHERS = ("sun.util.calendar.ZoneInfo", "no.uib.cipr.matrix.*")


def _opens_a_file(mapper: JavaObject) -> str | None:
    if not field(mapper, "m_modelPath"):
        return None
    return "opens another model file (-L). Use that file itself"


def _calls_java(expression_field: str) -> Callable[[JavaObject], str | None]:
    def fault(holder: JavaObject) -> str | None:
        # The language has no way to spell the macro's name but this.
        is_plain = "java" not in (field(holder, expression_field) or "")
        return None if is_plain else "has 'java' in its expression, which can call any Java method"

    return fault


def _leaves_math(transform: JavaObject) -> str | None:
    if field(transform, "m_Class") in ("java.lang.Math", "java.lang.StrictMath"):
        return None
    return "calls a Java method outside java.lang.Math"


#: Classes that only some settings make dangerous, and what finds those.
_INSPECTED = {
    INPUT_MAPPED: _opens_a_file,
    "weka.filters.unsupervised.attribute.AddExpression": _calls_java("m_infixExpression"),
    "weka.filters.unsupervised.attribute.MathExpression": _calls_java("m_expression"),
    "weka.filters.unsupervised.attribute.NumericTransform": _leaves_math,
    "weka.filters.unsupervised.instance.SubsetByExpression": _calls_java("m_Expression"),
}


def is_refused(class_name: str) -> bool:
    return class_name.startswith(_REFUSED)


@cache
def patterns(inspected: bool) -> str:
    """Return the classes for Java's filter. ``inspected`` promises a call of :func:`inspect`."""
    return ";".join(
        [
            *(f"!{name}*" for name in (*_REFUSED, *(() if inspected else _INSPECTED))),
            *(f"weka.{name}" for name in _WEKA_PACKAGES.split()),
            *(f"weka.core.{name}" for name in _WEKA_CORE.split()),
            *(f"java.{name}" for name in _JAVA.split()),
            *_OTHERS,
            *plug_in_classes(runtime.installation),
            *(f"{name}.*" for name in _library_packages()),
            "!*",
        ]
    )


def inspect(stream: JavaObject) -> None:
    """Refuse dangerous settings in any object that a stream has read, before anything uses it."""
    # Java's filter sees only classes, but the stream keeps every object, for references to it.
    objects = field(field(stream, "handles"), "entries")
    # A forest has millions of objects, and few with settings, so all of them are sifted only once.
    with_settings = _instances_of("weka.core.OptionHandler", objects)
    for name, fault_of in _INSPECTED.items():
        for each in _instances_of(name, with_settings):
            if fault := fault_of(each):
                raise DataError(f"The model's {short_name(each)} {fault}.")


def _instances_of(class_name: str, objects: JavaObject) -> JavaObject:
    is_one = method_handle("java.lang.Class", "isInstance").bindTo(java(class_name).class_)
    found = java("java.util.Arrays").stream(objects)
    return found.filter(implement("java.util.function.Predicate", is_one)).toArray()


def _library_packages() -> Iterator[str]:
    """Yield the parts of its libraries that a package's own code names, such as LibSVM's.

    The rest stays out, since a large library is likely to hold a class that can be abused.
    """
    for jar in runtime.installation.package_jars:
        libraries = filter(zipfile.is_zipfile, jar.parent.glob("lib/*.jar"))
        homes = {name.rpartition(".")[0] for each in libraries for name in classes_in(each)}
        if homes:
            with zipfile.ZipFile(jar) as archive:
                code = b"".join(archive.read(n) for n in archive.namelist() if n.endswith(".class"))
            code = code.replace(b"/", b".")
            yield from (home for home in homes if home and f"{home}.".encode() in code)
