"""The columns of a stream, a key or a state. A row is a tuple of their cells."""

import operator
import sys
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from weir import _yson

Row = tuple[Any, ...]


def _int64(value: Any) -> int:
    number = operator.index(value)
    if not -(2**63) <= number < 2**63:
        raise OverflowError
    return number


def _uint64(value: Any) -> int:
    number = operator.index(value)
    if not 0 <= number < 2**64:
        raise OverflowError
    return number


def _double(value: Any) -> float:
    if isinstance(value, str | bytes):
        raise TypeError
    return float(value)


def _boolean(value: Any) -> bool:
    if value not in (True, False):
        raise TypeError
    return bool(value)


def _string(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bytes):
        return _yson.to_text(value)
    raise TypeError


def _any(value: Any) -> Any:
    """A copy, as it will be read back."""
    return _yson.loads(_yson.dumps(value))


_CELL_MAKERS: dict[str, Callable[[Any], Any]] = {
    "int64": _int64,
    "uint64": _uint64,
    "double": _double,
    "boolean": _boolean,
    "string": _string,
    "any": _any,
}


class Column(NamedTuple):
    name: str
    type: str
    required: bool = False


class Schema:
    __slots__ = ("blank", "cell_makers", "columns", "places", "required", "shape")

    def __init__(self, columns: Iterable[Column]) -> None:
        self.columns = tuple(columns)
        for column in self.columns:
            if column.type not in _CELL_MAKERS:
                raise ValueError(f"There is no column type {column.type!r}. Use one of {list(_CELL_MAKERS)}.")
        self.places = {column.name: place for place, column in enumerate(self.columns)}
        self.cell_makers = [_CELL_MAKERS[column.type] for column in self.columns]
        self.required = [place for place, column in enumerate(self.columns) if column.required]
        kinds = [(column.name, column.type) for column in self.columns]
        self.shape = object() if any(type == "any" for _, type in kinds) else sys.intern(repr(kinds))
        """The same object for schemas that can share a row. A cell of the type any can change, and must be copied."""
        self.blank: Row = (None,) * len(self.columns)

    def complete(self, row: Row) -> Row:
        """Returns the row, unless it lacks a required value."""
        for place in self.required:
            if row[place] is None:
                raise ValueError(f"The column {self.columns[place].name!r} is required, but has no value.")
        return row
