"""The plain Java commands that repeat a job on ARFF files, with WEKA alone."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from wekabridge.algorithms.pipelines import as_classifier
from wekabridge.engines.weka.class_names import ClassNames
from wekabridge.engines.weka.installation import Installation
from wekabridge.specs import CrossValidation, Math, PercentageSplit, Pipeline, Scheme, Selector
from wekabridge_arff.shell import typed

File: TypeAlias = str | os.PathLike[str]


@dataclass(frozen=True)
class Command:
    """A command to run as ``argv``. Its ``str`` is quoted for this machine's shell."""

    argv: tuple[str, ...]

    def __str__(self) -> str:
        return typed(*self.argv)


def select_command(
    data: File,
    selector: Selector,
    *,
    class_index: int | None = None,
    math: Math = "platform",
    jars: Sequence[File] = (),
) -> Command:
    """Return the command that selects attributes. ``class_index`` counts from 0."""
    installation = Installation.find(math, jars)
    selector = ClassNames(installation).expand_selector(selector)
    general = ("-i", os.fspath(data), *_class_option(class_index), "-s", str(selector.search))
    return _command(installation, selector.evaluator, general)


def run_command(
    train: File,
    pipeline: Pipeline,
    test: File | CrossValidation | PercentageSplit,
    *,
    class_index: int | None = None,
    math: Math = "platform",
    jars: Sequence[File] = (),
    extra: Sequence[str] = (),
) -> Command:
    """Return the command that trains and evaluates, on a ``test`` file or on parts of ``train``.

    ``class_index`` counts from 0. ``extra`` adds general options of WEKA's, such as ``-d FILE``.
    """
    installation = Installation.find(math, jars)
    pipeline = ClassNames(installation).expand_pipeline(pipeline)
    general = (
        *("-t", os.fspath(train), *_test_options(test), *_class_option(class_index)),
        # Like the Explorer: no figures on the training data, and no training row by row.
        *("-v", "-force-batch-training", *extra),
    )
    return _command(installation, as_classifier(pipeline), general)


def _test_options(test: File | CrossValidation | PercentageSplit) -> tuple[str, ...]:
    if isinstance(test, CrossValidation):
        return ("-x", str(test.folds), "-s", str(test.seed))
    if isinstance(test, PercentageSplit):
        order = ("-preserve-order",) if test.preserve_order else ("-s", str(test.seed))
        return ("-split-percentage", str(test.percent), *order)
    return ("-T", os.fspath(test))


def _class_option(class_index: int | None) -> tuple[str, ...]:
    return () if class_index is None else ("-c", str(class_index + 1))


def _command(installation: Installation, scheme: Scheme, general: Sequence[str]) -> Command:
    # The general options come first, since whatever follows a -- goes to a nested scheme.
    return Command(
        (
            str(installation.java),
            *installation.flags,
            *installation.package_flags,
            *("-cp", os.pathsep.join(map(str, installation.class_path))),
            *("weka.Run", "-no-scan", scheme.name, *general, *scheme.options),
        )
    )
