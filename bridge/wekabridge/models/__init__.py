"""Saving trained models, loading them, and predicting with them."""

from wekabridge.models.files import load_model, save_model
from wekabridge.models.predicted_rows import PredictedRows
from wekabridge.models.prediction import predict

__all__ = ["PredictedRows", "load_model", "predict", "save_model"]
