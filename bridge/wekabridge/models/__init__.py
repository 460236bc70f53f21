"""Saving trained models, loading them, and predicting with them."""

from wekabridge.models.files import load_model, save_model
from wekabridge.models.predicted_rows import PredictedRows, PredictedValues
from wekabridge.models.prediction import evaluate, predict

__all__ = ["PredictedRows", "PredictedValues", "evaluate", "load_model", "predict", "save_model"]
