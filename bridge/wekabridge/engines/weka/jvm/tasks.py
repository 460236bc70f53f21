"""What the parent may ask of the worker."""

import gzip
from dataclasses import dataclass, replace
from pathlib import Path

from wekabridge.algorithms.pipelines import as_pipeline
from wekabridge.engines.weka.jvm import evaluation, model_files, runtime, selection
from wekabridge.engines.weka.jvm.classes import class_names
from wekabridge.engines.weka.jvm.folds import divide
from wekabridge.engines.weka.jvm.models import to_model
from wekabridge.engines.weka.jvm.options import scheme_of
from wekabridge.engines.weka.jvm.training import Trained, Trainer, distributions
from wekabridge.java.instances import require_header, time_zones, to_dataset, to_instances
from wekabridge.java.objects import floats, java, reported_as
from wekabridge.numerics import Floats, Ints
from wekabridge.results import Model, Selection, Tested, Watcher
from wekabridge.specs import Mode, Pipeline, Selector
from wekabridge_arff import DataError, Dataset


@dataclass(frozen=True)
class Tasks:
    """The other side of WekaEngine's methods, for one call."""

    progress: Watcher

    def select(self, data: Dataset, selector: Selector, detailed: bool, sample: bool) -> Selection:
        selector = class_names().expand_selector(selector)
        untrained, rows = selection.templates(selector, data.labels), to_instances(data)
        rows = selection.weighted_sample(untrained[0], rows) if sample else rows
        provenance = runtime.provenance(data, selector)
        return selection.select(rows, untrained, provenance, detailed, self.progress)

    def training_rows(self, data: Dataset, mode: Mode) -> list[Ints]:
        return [division.train_rows for division in divide(data, to_instances(data), mode)]

    def evaluate(
        self,
        data: Dataset,
        pipeline: Pipeline,
        mode: Mode,
        detailed: bool,
        costs: Floats | None,
        jobs: int | None,
    ) -> Tested:
        pipeline = class_names().expand_pipeline(pipeline)
        trainer = Trainer(pipeline, data.labels, runtime.provenance(data, pipeline, mode), detailed)
        return evaluation.evaluate(data, trainer, mode, costs, jobs, self.progress)

    def fit(self, data: Dataset, pipeline: Pipeline) -> Model:
        pipeline = class_names().expand_pipeline(pipeline)
        trainer = Trainer(pipeline, data.labels, runtime.provenance(data, pipeline))
        instances = to_instances(data)
        trained = trainer.train(instances, self.progress)
        return to_model(trained, data, instances, trainer.provenance)

    def predict(self, content: bytes, data: Dataset) -> Floats:
        """Read the model afresh for each call, since predicting changes some, such as IBk."""
        content, rows = model_files.unpacked(content), to_instances(data)
        classifier, header = model_files.read(content)
        with model_files.guarded(len(content)):
            require_header(header, rows, "The data does not match the model")
            return floats(distributions(classifier, rows)).reshape(-1, len(data.labels) or 1)

    def load_model(self, content: bytes) -> Model:
        raw = model_files.unpacked(content)
        classifier, header = model_files.read(raw)
        try:
            # Even a header holds serialised objects: WEKA keeps long labels compressed.
            with model_files.guarded(len(raw)):
                classifier = model_files.unwrapped(classifier, header)
                relation, math = model_files.relation_and_math(header)
                empty = replace(to_dataset(header.stringFreeStructure()), relation=relation)
                provenance = replace(
                    runtime.provenance(empty, as_pipeline(scheme_of(classifier))), math=math
                )
                model = to_model(Trained(classifier), empty, header, provenance, content)
                return replace(model, time_zones=time_zones(header))
        except Exception as error:
            # A foreign file's fields may hold anything at all.
            raise DataError(f"The model is untrained or damaged ({error}).") from None

    def read_arff(self, path: Path, shown: str) -> Dataset:
        try:
            with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
                content = file.read()
        except (OSError, EOFError) as error:
            raise DataError(f"{shown}: {getattr(error, 'strerror', None) or error}") from None
        # WEKA waits for ever for the end of an unfinished @attribute line.
        if content.rpartition(b"\n")[2].lstrip().lower().startswith(b"@attribute"):
            content += b"\n"
        source = java("java.io.ByteArrayInputStream")(content)
        text = java("java.io.BufferedReader")(java("java.io.InputStreamReader")(source, "UTF-8"))
        with reported_as(DataError, f"WEKA cannot read {shown}"):
            return to_dataset(java("weka.core.converters.ArffLoader$ArffReader")(text).getData())
