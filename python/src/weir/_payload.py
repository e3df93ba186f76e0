"""Rows as functions see them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar, overload

from weir import _yson
from weir._schema import Row, Schema

T = TypeVar("T")
B = TypeVar("B", bound="_Builder")


class Payload:
    """A row. A null column counts as absent."""

    __slots__ = ("_row", "_schema")

    def __init__(self, schema: Schema, row: Row) -> None:
        self._schema = schema
        self._row = row

    def __getitem__(self, name: str) -> Any:
        """Raises KeyError if the column is unknown or null."""
        cell = self._row[self._schema.places[name]]
        if cell is None:
            raise KeyError(name)
        return cell

    @overload
    def get(self, name: str) -> Any: ...

    @overload
    def get(self, name: str, type: type[T]) -> T | None: ...

    def get(self, name: str, type: type[Any] | None = None) -> Any:
        """None if the column is unknown or null. A string reads as `str`, or as `bytes` if that is the type."""
        place = self._schema.places.get(name)
        cell = None if place is None else self._row[place]
        return cell if type is None else _read_as(type, name, cell)

    def __contains__(self, name: str) -> bool:
        return self.get(name) is not None

    def __iter__(self) -> Iterator[str]:
        return iter(self.to_dict())

    def keys(self) -> list[str]:
        return list(self)

    def to_dict(self) -> dict[str, Any]:
        return {name: cell for name, cell in zip(self._schema.places, self._row, strict=True) if cell is not None}

    def to_builder(self) -> PayloadBuilder:
        """A builder that starts from these values."""
        return PayloadBuilder(self._schema, self._row)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Payload) and (self._schema.columns, self._row) == (other._schema.columns, other._row)

    def __hash__(self) -> int:
        return hash(self._row)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.to_dict()})"


def _read_as(wanted: Any, name: str, cell: Any) -> Any:
    if not isinstance(wanted, type):
        raise TypeError(f"The second argument of get is a type, not a default. Write get({name!r}) or {wanted!r}.")
    if cell is None or isinstance(cell, wanted):
        return cell
    if wanted is bytes and isinstance(cell, str):
        return _yson.to_bytes(cell)
    raise TypeError(f"The column {name!r} holds a {type(cell).__name__}, which cannot be read as {wanted.__name__}.")


class _Builder:
    __slots__ = ("_cells", "_schema")

    def __init__(self, schema: Schema, row: Row) -> None:
        self._schema = schema
        self._cells = list(row)

    def set(self: B, name: str, value: Any) -> B:
        """None makes the column null. An unknown column is a ValueError, and a value that does not fit a TypeError."""
        schema = self._schema
        try:
            place = schema.places[name]
        except KeyError:
            raise ValueError(f"There is no column {name!r}. Use one of {list(schema.places)}.") from None
        try:
            self._cells[place] = None if value is None else schema.cell_makers[place](value)
        except (TypeError, OverflowError):
            raise TypeError(f"The {schema.columns[place].type} column {name!r} cannot hold {value!r}.") from None
        return self


class PayloadBuilder(_Builder):
    """Fills in a payload."""

    __slots__ = ()

    def finish(self) -> Payload:
        """Returns the payload, and makes every column null again."""
        payload = Payload(self._schema, tuple(self._cells))
        self._cells[:] = self._schema.blank
        return payload


def row_of(schema: Schema, values: Payload | Mapping[str, Any]) -> Row:
    """The values as a row of this schema, with columns matched by name."""
    if isinstance(values, Payload):
        if values._schema.shape is schema.shape:
            return values._row
        values = values.to_dict()
    builder = PayloadBuilder(schema, schema.blank)
    for name in values:
        builder.set(name, values[name])
    return tuple(builder._cells)
