"""One key's value in one state, for the length of a batch."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from weir import _yson
from weir._batch import DeclaredState
from weir._payload import Payload, row_of
from weir._schema import Row, Schema

T = TypeVar("T")

_CODECS = 1024
"""How many are kept. Each key of each batch asks for its own."""


class ReadOnlyExternalStateError(RuntimeError):
    """A joined state has been written to."""


def _read_only(name: str) -> ReadOnlyExternalStateError:
    return ReadOnlyExternalStateError(f"The state {name!r} is only joined, and cannot be written.")


class ExternalStateAccessor(Payload):
    """A key's row in a table of the database, less the key's columns. It shows its own writes.

    A row that is missing reads as all null, and one that is all null is deleted.
    """

    __slots__ = ("_joined_as", "_stored")

    def __init__(self, schema: Schema, row: Row, joined_as: str | None) -> None:
        self._schema = schema
        self._row = self._stored = row
        self._joined_as = joined_as

    def set(self, payload: Payload | Mapping[str, Any]) -> None:
        """Replaces the whole row."""
        if self._joined_as:
            raise _read_only(self._joined_as)
        schema = self._schema
        row = row_of(schema, payload)
        self._row = schema.complete(row) if schema.required and row != schema.blank else row

    def clear(self) -> None:
        self.set({})


class Codec(NamedTuple):
    """Turns an internal state's values into what is stored, and back."""

    store: Callable[[Any], Any]
    load: Callable[[Any], Any]

    @staticmethod
    @lru_cache(_CODECS)
    def yson(state: DeclaredState) -> Codec:
        schema = state.schema
        if schema is not None:
            # A list or a dictionary in a cell can be changed in place, and must then differ from what was stored.
            own: Callable[[Row], Row] = deepcopy if any(column.type == "any" for column in schema.columns) else tuple
            return Codec(
                lambda value: own(row_of(schema, value)),
                lambda row: Payload(schema, own(row)).to_dict(),
            )
        return Codec(_yson.encode, _yson.decode)

    @staticmethod
    @lru_cache(_CODECS)
    def raw(state: DeclaredState) -> Codec:
        if state.schema is not None:
            raise ValueError(f"The state {state.name!r} has columns, so it is not raw. Use ctx.state.")
        return Codec(lambda value: bytes(memoryview(value)) or None, bytes)

    @staticmethod
    def proto(state: DeclaredState, message_class: Any) -> Codec:
        raw = Codec.raw(state)
        return Codec(lambda value: raw.store(value.SerializeToString(deterministic=True)), message_class.FromString)


class StateAccessor(Generic[T]):
    """A key's value in an internal state. The value is live: a change to it is stored even without `set`."""

    __slots__ = ("_codec", "_default", "_state", "_stored", "_value")

    def __init__(self, state: DeclaredState, codec: Codec, stored: Any) -> None:
        self._state = state
        self._codec = codec
        self._stored = stored
        self._value: T | None = None if stored is None else codec.load(stored)
        self._default: Any = None  # a default as it would be stored, which counts as absent until it is changed

    def get(self) -> T | None:
        if self._default is not None:
            if self._as_stored() is None:
                return None
            self._default = None  # it has changed, and need not be compared again
        return self._value

    def get_or_default(self, default: T) -> T:
        """A default that is then changed in place is stored."""
        value = self.get()
        if value is not None:
            return value
        stored = None if default is None else self._codec.store(default)
        if self._value is not None and stored == self._default:
            return self._value  # whoever got it earlier may yet change it
        self._value = default
        self._default = stored
        return default

    def set(self, value: T | None) -> None:
        if self._state.joined:
            raise _read_only(self._state.name)
        self._value = value
        self._default = None

    def clear(self) -> None:
        self.set(None)

    def _outcome(self) -> Any:
        stored, schema = self._as_stored(), self._state.schema
        return stored if stored is None or schema is None else schema.complete(stored)

    def _as_stored(self) -> Any:
        stored = None if self._value is None else self._codec.store(self._value)
        return None if stored == self._default else stored
