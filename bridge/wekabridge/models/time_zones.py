"""Dates for a model that WEKA trained outside UTC.

We read a date's text as UTC. WEKA reads it in its machine's zone, and learns from that instant.
"""

import re
from datetime import UTC, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import numpy as np

from wekabridge.results import Model
from wekabridge_arff import DataError, Dataset

_EPOCH = datetime(1970, 1, 1)
_MILLISECOND = timedelta(milliseconds=1)


def zone_of(model: Model, name: str) -> tzinfo:
    """Return the zone of an attribute's clock. A date that names its own zone is an instant."""
    if name not in model.time_zones:
        return UTC
    zone, pattern = model.time_zones[name], model.header.attributes[model.header.index_of(name)]
    if re.search("[zZX]", re.sub("'[^']*'", "", pattern.date_format or "")):
        return UTC
    try:
        if zone.startswith(("+", "-")):
            return datetime.strptime(zone, "%z").tzinfo or UTC
        return ZoneInfo(zone)
    except (ZoneInfoNotFoundError, ValueError):
        raise DataError(f"The model reads {name!r} in an unknown time zone, {zone!r}.") from None


def in_training_zones(data: Dataset, model: Model) -> Dataset:
    """Return the data with each date as the instant that the model's trainer would have read."""
    moved = {}
    for index in (data.index_of(name) for name in model.time_zones if name in data.names):
        zone = zone_of(model, data.names[index])
        readings, places = np.unique(data.column(index), return_inverse=True)
        instants = np.array([_instant(reading, zone) for reading in readings.tolist()])
        moved[index] = data.attributes[index], instants[places]
    return data.with_columns(moved) if moved else data


def _instant(reading: float, zone: tzinfo) -> float:
    if np.isnan(reading):
        return reading
    # When the clocks go back and a time comes twice, Java takes the later.
    offset = zone.utcoffset((_EPOCH + reading * _MILLISECOND).replace(fold=1))
    return reading - (offset or timedelta()) / _MILLISECOND
