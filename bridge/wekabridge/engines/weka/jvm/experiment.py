"""Scoring each fold by itself, as the Experimenter does. Only the figures leave Java."""

from collections.abc import Sequence
from contextlib import nullcontext
from functools import cache
from threading import Semaphore

import numpy as np

from wekabridge.engines.weka.jvm import runtime
from wekabridge.engines.weka.jvm.classes import class_names
from wekabridge.engines.weka.jvm.evaluation import side_by_side
from wekabridge.engines.weka.jvm.folds import Division, divide
from wekabridge.engines.weka.jvm.training import Trainer
from wekabridge.errors import TrainingError
from wekabridge.java.instances import to_instances
from wekabridge.java.objects import java, reported_as
from wekabridge.numerics import Floats
from wekabridge.specs import CrossValidation, Pipeline
from wekabridge_arff import Dataset

#: Calls that run at once take turns on the same cores, so none idles while a fold is left.
_cores = cache(Semaphore)


def fold_figures(
    data: Dataset,
    pipeline: Pipeline,
    mode: CrossValidation,
    calls: Sequence[tuple[str, tuple[int, ...]]],
    jobs: int,
) -> Floats:
    """Return a row for each fold: its training rows, then what its Evaluation says to ``calls``."""
    pipeline = class_names().expand_pipeline(pipeline)
    provenance = runtime.provenance(data, pipeline, mode)
    trainer = Trainer(pipeline, data.labels, provenance)
    failure = f"{pipeline.classifier.short_name} cannot classify this data"
    core = _cores(jobs) if jobs > 1 else nullcontext()

    def figures(fold: Division) -> list[float]:
        train, test = fold.train, fold.test
        with core, reported_as(TrainingError, failure):
            evaluation = java("weka.classifiers.evaluation.Evaluation")(train)
            evaluation.evaluateModel(trainer.train(train).classifier, test)
            answers = (getattr(evaluation, method)(*arguments) for method, arguments in calls)
            return [train.numInstances(), *answers]

    folds = divide(data, to_instances(data), mode)
    return np.array(list(side_by_side(figures, folds, jobs)), dtype=np.float64)
