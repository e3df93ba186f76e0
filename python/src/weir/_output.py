"""Where a function puts its messages and timers."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from weir._batch import Batch
from weir._messages import Message, checked_time
from weir._payload import row_of


class OutputCollector:
    """Takes what comes of some parents: a row function's one item, or all of a batch function's."""

    __slots__ = ("_batch", "_event_timestamp", "_first", "_one_key")

    def __init__(self, batch: Batch, parents: Sequence[int]) -> None:
        self._batch = batch
        self._first = parents[0]
        self._event_timestamp: int | None = None
        self._one_key = True
        if len(parents) > 1:
            self._event_timestamp = min(map(batch.event_timestamps.__getitem__, parents))
            self._one_key = len(set(map(batch.item_keys.__getitem__, parents))) == 1

    def add_message(self, message: Message, distribute: bool = True) -> None:
        """Emits a message. One that is not distributed only moves a source's watermark."""
        stream, schema = self._batch.signature.output(message.stream_id)
        row = schema.complete(row_of(schema, message.payload))
        time = self._or_inherited(message.event_timestamp)
        self._batch.results.append((self._first, stream, row, time, bool(distribute)))

    def add_timer(self, trigger_timestamp: int, event_timestamp: int = 0, stream_id: str | None = None) -> None:
        """Sets a timer for the parents' key. The stream can be left out if the computation has only one."""
        if not self._one_key:
            raise ValueError("A timer gets its parents' key, but these have several. Call set_parent_ids first.")
        stream = self._batch.signature.timer(stream_id)
        time = self._or_inherited(event_timestamp)
        self._batch.timers.append((self._first, stream, checked_time(trigger_timestamp), time))

    def set_parent_ids(self, ids: str | Iterable[str]) -> OutputCollector:
        """Returns a collector for what comes of the items that have these `message_id`s."""
        parents = [self._item_of(ids)] if isinstance(ids, str) else list(map(self._item_of, ids))
        if not parents:
            raise ValueError("A result needs at least one parent.")
        return OutputCollector(self._batch, parents)

    def _item_of(self, message_id: str) -> int:
        batch_id, _, item = message_id.rpartition("-")
        if batch_id != self._batch.id:
            raise ValueError(f"Only what this call was given can be a parent, and {message_id!r} is not among that.")
        return int(item)

    def _or_inherited(self, own: int) -> int:
        if own:
            return checked_time(own)
        return self._batch.event_timestamps[self._first] if self._event_timestamp is None else self._event_timestamp
