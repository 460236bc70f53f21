"""Dates for a model that WEKA trained outside UTC.

A date with no zone is a clock's reading. We read it as UTC, and WEKA reads it in its machine's
zone, so it must be moved to the instant that the model would have met. A date that names its zone
is an instant already, and stays as it is.
"""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import numpy as np

from wekabridge.models.zoned_dates import Zoned, has_zone
from wekabridge.results import Model
from wekabridge_arff import DataError, Dataset

_EPOCH = datetime(1970, 1, 1)
_MILLISECOND = timedelta(milliseconds=1)
_YEAR_1900 = (datetime(1900, 1, 1) - _EPOCH) / _MILLISECOND


def in_training_zones(data: Dataset, model: Model, zoned: Mapping[str, Zoned] = {}) -> Dataset:
    """Return the data with each date as the instant that the model's trainer would have read."""
    moved = {}
    for name in _clock_attributes(data, model):
        index, zone = data.index_of(name), _zone(model, name)
        readings, places = np.unique(cells := data.column(index), return_inverse=True)
        instants = np.array([_instant(reading, zone) for reading in readings.tolist()])[places]
        moved[index] = data.attributes[index], np.where(zoned.get(name, False), cells, instants)
    return data.with_columns(moved) if moved else data


def zone_notes(data: Dataset, model: Model, zoned: Mapping[str, Zoned]) -> Iterator[str]:
    """Say which dates :func:`in_training_zones` moves."""
    for name in _clock_attributes(data, model):
        if not (zoned.get(name, False) | np.isnan(data.column(data.index_of(name)))).all():
            yield (
                f"Dates of {name!r} that name no time zone are taken as local time in "
                f"{model.time_zones[name]}, where the model was trained."
            )


def _clock_attributes(data: Dataset, model: Model) -> list[str]:
    """A model whose own pattern has a zone was trained on instants, wherever that was."""
    return [
        each.name
        for each in model.input_header.attributes
        if each.name in model.time_zones and each.name in data.names and not has_zone(each)
    ]


def _zone(model: Model, name: str) -> tzinfo:
    zone = model.time_zones[name]
    try:
        if zone.startswith(("+", "-")):
            return datetime.strptime(zone, "%z").tzinfo or UTC
        return ZoneInfo(zone)
    except (ZoneInfoNotFoundError, ValueError):
        raise DataError(f"The model reads {name!r} in an unknown time zone, {zone!r}.") from None


def _instant(reading: float, zone: tzinfo) -> float:
    if np.isnan(reading):
        return reading
    if reading < _YEAR_1900:
        # Java knows no history that old, and takes the zone's present time in winter.
        return reading - min(_offset(zone, datetime(2037, month, 1)) for month in (1, 7))
    # When the clocks go back and a time comes twice, Java takes the later.
    return reading - _offset(zone, (_EPOCH + reading * _MILLISECOND).replace(fold=1))


def _offset(zone: tzinfo, clock: datetime) -> float:
    return (zone.utcoffset(clock) or timedelta()) / _MILLISECOND
