"""The latest models that were asked to predict, kept deserialised."""

import threading

from wekabridge.arrays import Floats
from wekabridge.engines.weka.jvm import model_files
from wekabridge.engines.weka.jvm.instances import require_header, to_instances
from wekabridge.engines.weka.jvm.java import floats
from wekabridge.engines.weka.jvm.training import distributions
from wekabridge_arff import Dataset

_MOST_MODELS = 8


class LoadedModel:
    def __init__(self, content: bytes) -> None:
        content = model_files.unpacked(content)
        self.size = len(content)
        self.classifier, self.header = model_files.read(content)
        # WEKA's classifiers keep the row at hand in their fields.
        self._predicting = threading.Lock()

    def predict(self, data: Dataset) -> Floats:
        rows = to_instances(data)
        with self._predicting, model_files.guarded(self.size):
            require_header(self.header, rows, "The data does not match the model")
            return floats(distributions(self.classifier, rows)).reshape(-1, len(data.labels))


_models: dict[str, LoadedModel] = {}
_lock = threading.Lock()


def find(digest: str, content: bytes | None) -> LoadedModel | None:
    """Return the model of that digest: from ``content``, or else if it is still kept."""
    loaded = None if content is None else LoadedModel(content)
    with _lock:
        model = _models.pop(digest, loaded)
        if model is not None:
            _models[digest] = model
        if len(_models) > _MOST_MODELS:
            del _models[next(iter(_models))]
    return model
