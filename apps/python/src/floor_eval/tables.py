"""Writes data that is in memory as the files that the CLI reads. It imports no library of tables."""

import datetime
import decimal
import json
import math
import os
import sys
from collections.abc import Iterable, Iterator, Mapping, ValuesView
from pathlib import Path
from typing import Any, TypeAlias

from .errors import wrong_argument
from .result import Result

FilePath: TypeAlias = str | os.PathLike[str]
Data: TypeAlias = FilePath | Iterable[Any]
"""A path, a list of dicts, a pandas, Polars or Arrow table, a Dataset or DatasetDict, or a Result."""


def _is_a(value: object, module: str, name: str) -> bool:
    return module in sys.modules and isinstance(value, getattr(sys.modules[module], name))


def _is_missing(value: object) -> bool:
    pandas = sys.modules.get("pandas")
    is_nan = isinstance(value, float) and math.isnan(value)
    return is_nan or (pandas is not None and (value is pandas.NA or value is pandas.NaT))


def _plain(value: Any, option: str) -> Any:
    """A value as JSON can hold it. Missing is null, never 0 or "nan"."""
    if value is None or _is_missing(value):
        return None
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, Mapping):
        return {str(key): _plain(part, option) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(part, option) for part in value]
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, decimal.Decimal):
        return _plain(float(value), option)
    if _is_a(value, "numpy", "datetime64"):
        return _plain(value.astype("datetime64[us]").item(), option)
    if hasattr(value, "tolist"):
        return _plain(value.tolist(), option)
    # A duration, a UUID, a period or an enum has a text of its own. An image would give only its address.
    has_text = any("__str__" in vars(kind) for kind in type(value).__mro__[:-1])
    if has_text and not isinstance(value, Iterable):
        return str(value)
    raise wrong_argument(option, f"holds a {type(value).__name__}, which is no text, number, date or list")


def _records(frame: Any, option: str) -> Any:
    # A named index holds ids. An unnamed one is only what is left of the rows' first order.
    named = [name for name in frame.index.names if name is not None and name not in frame.columns]
    if not frame.columns.is_unique:
        raise wrong_argument(option, "has two columns of one name")
    return (frame.reset_index(named) if named else frame).to_dict("records")


def each_table(data: Any) -> list[Any]:
    """The tables of an option that takes one or several."""
    if isinstance(data, Iterator | ValuesView):
        data = list(data)
    if not isinstance(data, list | tuple) or len(data) == 0:
        return [data]
    is_row = isinstance(data[0], Mapping) and not _is_a(data[0], "datasets", "DatasetDict")
    return [data] if is_row else list(data)


def path_of(data: Any, stem: Path, option: str) -> str:
    """The path itself, or that of a file, named after `stem`, to which the data is written."""
    if isinstance(data, str | os.PathLike):
        return str(Path(data).expanduser())
    if _is_a(data, "datasets", "DatasetDict"):
        stem.mkdir()
        for split, rows in data.items():
            path_of(rows, stem / str(split), option)
        return str(stem)
    if _is_a(data, "datasets", "Dataset"):
        # Parquet carries the names of its classes.
        data.to_parquet(f"{stem}.parquet")
        return f"{stem}.parquet"
    if isinstance(data, Result):
        return _write(f"{stem}.json", [json.dumps(dict(data))])
    if _is_a(data, "polars", "DataFrame"):
        data = data.to_dicts()
    elif _is_a(data, "pyarrow", "Table"):
        data = data.to_pylist()
    if isinstance(data, Mapping) or not isinstance(data, Iterable):
        kinds = "a path, a list of dicts, a pandas, Polars or Arrow table, a Dataset or a DatasetDict"
        raise wrong_argument(option, f"takes {kinds}, and was given a {type(data).__name__}")

    is_frame = _is_a(data, "pandas", "DataFrame")
    rows = [_plain(row, option) for row in (_records(data, option) if is_frame else data)]
    return _write(f"{stem}.jsonl", map(json.dumps, rows))


def _write(path: str, lines: Iterable[str]) -> str:
    with Path(path).open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{line}\n" for line in lines)
    return path
