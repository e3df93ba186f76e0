"""What functions are called for, and what they emit. Times are seconds since 1970, and 0 is unset."""

from __future__ import annotations

import operator
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from weir._payload import Payload, _Builder
from weir._schema import Schema

if TYPE_CHECKING:
    from weir._batch import Batch


def checked_time(seconds: int) -> int:
    try:
        whole = operator.index(seconds)
    except TypeError:
        raise TypeError(f"The time {seconds!r} is not an int. Times are whole seconds since 1970.") from None
    if not 0 <= whole < 2**63:
        raise ValueError(f"The time {seconds} is out of range. Times are seconds since 1970.")
    return whole


class Message:
    """A payload for an output stream. Without an event time it takes its parents' least."""

    __slots__ = ("event_timestamp", "payload", "stream_id")

    def __init__(self, stream_id: str, payload: Payload | Mapping[str, Any], event_timestamp: int = 0) -> None:
        self.stream_id = stream_id
        self.payload = payload
        self.event_timestamp = event_timestamp

    def __repr__(self) -> str:
        return f"Message({self.stream_id!r}, {self.payload!r}, {self.event_timestamp})"


class MessageBuilder(_Builder):
    """Fills in a message of one stream."""

    __slots__ = ("_event_timestamp", "_stream_id")

    def __init__(self, stream_id: str, schema: Schema) -> None:
        super().__init__(schema, schema.blank)
        self._stream_id = stream_id
        self._event_timestamp = 0

    def set_event_timestamp(self, seconds: int) -> MessageBuilder:
        self._event_timestamp = seconds
        return self

    def finish(self) -> Message:
        """Returns the message, and starts an empty one."""
        message = Message(self._stream_id, Payload(self._schema, tuple(self._cells)), self._event_timestamp)
        self._cells[:] = self._schema.blank
        self._event_timestamp = 0
        return message


class Keyed:
    """A message, a timer or a visit. It is only a place in its batch's columns, so it costs little to make."""

    __slots__ = ("_batch", "_item")

    # Whoever makes one sets these. An __init__ would double its cost.
    _batch: Batch
    _item: int

    @property
    def key(self) -> Payload:
        batch = self._batch
        return Payload(batch.signature.key, batch.keys[batch.item_keys[self._item]])

    @property
    def message_id(self) -> str:
        """Names it to `set_parent_ids`, within this call."""
        return f"{self._batch.id}-{self._item}"

    @property
    def stream_id(self) -> str:
        return self._batch.signature.parent_streams[self._batch.item_streams[self._item]]

    @property
    def event_timestamp(self) -> int:
        return self._batch.event_timestamps[self._item]

    @property
    def system_timestamp(self) -> int:
        return self._batch.system_timestamp

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.stream_id!r}, key={self.key.to_dict()})"


class ExtendedMessage(Keyed):
    """A message of an input stream."""

    __slots__ = ()

    @property
    def payload(self) -> Payload:
        batch = self._batch
        return Payload(batch.signature.input_schemas[batch.item_streams[self._item]], batch.contents[self._item])


class Timer(Keyed):
    """A timer whose time has come."""

    __slots__ = ()

    @property
    def trigger_timestamp(self) -> int:
        seconds: int = self._batch.contents[self._item]
        return seconds


class Visit(Keyed):
    """A key visitor's call for a key that has state."""

    __slots__ = ()
