"""pandas frames, and Parquet files by way of them."""

from collections.abc import Mapping
from dataclasses import replace
from io import StringIO
from typing import Any, Unpack

import numpy as np

from wekabridge_arff.arff.header import format_header, read_header
from wekabridge_arff.convert.arrays import label_text
from wekabridge_arff.dataset import Attribute, Column, Dataset
from wekabridge_arff.dates.iso import iso_pattern
from wekabridge_arff.errors import DataError, shown
from wekabridge_arff.files import FilePath, open_binary
from wekabridge_arff.options import ColumnOptions, check_keywords
from wekabridge_arff.outputs import atomic_write
from wekabridge_arff.recode import as_nominal, as_text, columns, relabel, texts_of
from wekabridge_arff.tables.columns import ColumnChoices
from wekabridge_arff.tables.flat import flatten, lift_weights
from wekabridge_arff.tables.table import WEIGHT_COLUMN, Picker, Table

Frame = Any
Series = Any

_KEY = "wekabridge"
_VERSION = 1
_NUMBERS = {"integer", "floating", "mixed-integer-float", "decimal"}


def to_frame(data: Dataset) -> Frame:
    """Return a pandas frame: nominal attributes as categoricals, and dates in UTC with no zone.

    The frame's ``attrs`` hold the ARFF header, so that :func:`from_frame` restores all of it.

    Parameters
    ----------
    data
        A Dataset with no relational attribute. Row weights become a first column, "{weight}".

    Examples
    --------
    >>> import wekabridge as wb
    >>> frame = wb.to_frame(wb.load_wisconsin())
    >>> frame.iloc[:, -1].value_counts().to_dict()
    {'benign': 458, 'malignant': 241}
    """
    import pandas as pd

    flat = flatten(data)
    frame = pd.DataFrame({column[0].name: _series(column) for column in columns(flat)})
    frame.attrs[_KEY] = {
        "version": _VERSION,
        "header": format_header(data.relation, data.attributes),
        "class": data.class_attribute.name,
    }
    return frame


def from_frame(frame: Frame, **options: Unpack[ColumnOptions]) -> Dataset:
    """Return a pandas frame as a data set. Categoricals, booleans and text become nominal.

    So does a class of numbers, unless they look like measurements: more than 100 distinct ones, or
    more than 20 with fractions among them.

    Parameters
    ----------
    frame
        The frame. A named index becomes a column.
    class_name
        The class column; the last by default.
    ignore, nominal, numeric, string, class_kind
        As in :func:`read`.

    Examples
    --------
    >>> import pandas as pd
    >>> import wekabridge as wb
    >>> frame = pd.DataFrame({"glaze": ["matte", "gloss"], "height": [12.5, 9]})
    >>> data = wb.from_frame(frame, class_name="glaze")
    >>> data.labels, data.values.tolist()
    (('matte', 'gloss'), [[0.0, 12.5], [1.0, 9.0]])
    """
    check_keywords(options, ColumnOptions)
    choices = ColumnChoices(options, asks=False)
    return choices.apply(_table(frame, choices.ignored))


def read_parquet(path: FilePath, ignored: Picker) -> Table:
    import pandas as pd
    import pyarrow as pa

    try:
        with open_binary(path) as file:
            frame = pd.read_parquet(file, dtype_backend="numpy_nullable")
    except (pa.ArrowException, ValueError) as error:
        raise DataError(f"This is not a Parquet file that can be read: {error}") from None
    return _table(frame, ignored)


def write_parquet(data: Dataset, path: FilePath) -> None:
    frame = to_frame(data)
    with atomic_write(path) as file:
        frame.to_parquet(file, index=False)


def _series(column: Column) -> Any:
    import pandas as pd

    attribute, cells = column
    match attribute.kind:
        case "nominal":
            codes = np.nan_to_num(cells, nan=-1).astype(np.intp)
            return pd.Categorical.from_codes(codes, pd.Index(attribute.labels, dtype=str))
        case "string":
            return pd.array(texts_of(column), dtype="string")
        case "date":
            moments = np.nan_to_num(cells).astype(np.int64).astype("M8[ms]")
            return np.where(np.isnan(cells), np.datetime64("NaT", "ms"), moments)
    return cells


def _table(frame: Frame, ignored: Picker) -> Table:
    relation, declared, class_name = _stored_header(frame.attrs.get(_KEY))
    frame = frame.copy(deep=False)
    frame.attrs = {}  # pandas would copy them for every column.
    if any(name is not None for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    # An ignored column may hold anything, so it is not looked at.
    ignore = ignored([str(name) for name in frame.columns])
    typed = [
        (Attribute(str(name)), np.zeros(len(frame)))
        if str(name) in ignore
        else _column(str(name), series)
        for name, series in frame.items()
    ]
    restored = [_restore(column, declared.get(column[0].name)) for column in typed]
    data = Dataset.from_columns(restored, relation)
    if class_name is not None and set(data.names) - {WEIGHT_COLUMN} <= declared.keys():
        data = data.with_class(class_name) if class_name in data.names else data
        return Table(lift_weights(data), "declared")
    return Table(data, "typed")


def _stored_header(stored: Any) -> tuple[str, dict[str, Attribute], str | None]:
    if not isinstance(stored, Mapping):
        return "data", {}, None
    if stored.get("version") != _VERSION:
        raise DataError("The table was written by a newer wekabridge. Upgrade to read it.")
    header = read_header(StringIO(stored["header"]))
    return header.relation, {each.name: each for each in header.attributes}, stored["class"]


def _restore(column: Column, declared: Attribute | None) -> Column:
    """Bring back what a dtype cannot say, unless the column has changed its kind since."""
    attribute, cells = column
    if declared is None:
        return column
    if np.isnan(cells).all() or attribute.kind == declared.kind == "date":
        return declared, cells
    if declared.kind == "string" and attribute.has_labels:
        attribute, cells = as_text(column)
    return replace(attribute, weight=declared.weight), cells


def _column(name: str, series: Series) -> Column:
    import pandas as pd

    if isinstance(series.dtype, pd.CategoricalDtype):
        labels = [label_text(category) for category in series.cat.categories]
        codes = series.cat.codes.to_numpy()
        return relabel((Attribute(name, "nominal"), np.where(codes < 0, np.nan, codes)), labels)
    kind = pd.api.types.infer_dtype(series, skipna=True)
    if series.isna().all():
        return Attribute(name), np.full(len(series), np.nan)
    if kind in _NUMBERS:
        cells = series.to_numpy(np.float64, na_value=np.nan)
        long = np.abs(cells) >= 2**53
        if kind != "integer" or list(map(int, cells[long])) == list(map(int, series[long])):
            return Attribute(name), cells
    elif kind in ("datetime64", "datetime", "date"):
        moments = pd.to_datetime(series, utc=True).dt.tz_localize(None).to_numpy().astype("M8[ms]")
        cells = np.where(np.isnat(moments), np.nan, moments.astype(np.int64))
        return Attribute(name, "date", date_format=iso_pattern(cells)), cells
    try:
        codes, distinct = pd.factorize(series)
    except (TypeError, NotImplementedError):
        raise DataError(
            f"The column {shown(name)} holds lists or records. Leave it out with --ignore."
        ) from None
    column = Attribute(name, "string"), np.where(codes < 0, np.nan, codes)
    return as_nominal(relabel(column, [label_text(value) for value in distinct.tolist()]))
