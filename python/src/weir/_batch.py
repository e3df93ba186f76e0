"""What the engine tells of a computation, and the columns of one call."""

import uuid
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from weir._schema import Row, Schema


class DeclaredState(NamedTuple):
    """Its values are rows if it has a schema, and else bytes."""

    name: str
    schema: Schema | None
    external: bool = False
    joined: bool = False


@dataclass
class Signature:
    """All that a computation's function can see and do."""

    id: str
    key: Schema
    inputs: dict[str, Schema]
    timers: list[str]
    visitors: list[str]
    outputs: dict[str, Schema]
    states: list[DeclaredState]
    parameters: Mapping[str, Any]
    resources: Mapping[str, Any]

    def __post_init__(self) -> None:
        self.parent_streams = [*self.inputs, *self.timers, *self.visitors]
        self.first_timer = len(self.inputs)
        self.first_visitor = self.first_timer + len(self.timers)
        self.input_schemas = list(self.inputs.values())
        self._outputs = {id: (place, schema) for place, (id, schema) in enumerate(self.outputs.items())}

    def output(self, stream_id: str) -> tuple[int, Schema]:
        try:
            return self._outputs[stream_id]
        except KeyError:
            raise ValueError(
                f"The computation {self.id!r} has no output stream {stream_id!r}. It has {list(self.outputs)}."
            ) from None

    def timer(self, stream_id: str | None) -> int:
        if stream_id is None and len(self.timers) == 1:
            return 0
        if stream_id is None or stream_id not in self.timers:
            raise ValueError(
                f"A timer needs one of the computation's timer_streams, which are {self.timers}."
                " Its name can be left out only if there is exactly one."
            )
        return self.timers.index(stream_id)


# A named tuple would cost more than the rest of a result.
Result = tuple[int, int, Row, int, bool]
"""Its parent, its stream, its row, its event time, and whether it is distributed."""

NewTimer = tuple[int, int, int, int]
"""Its parent, its stream, its trigger time and its event time."""


@dataclass
class Batch:
    """The items of one call (messages, timers and visits), their distinct keys, and what comes of them."""

    signature: Signature
    read_keys: Callable[[], Sequence[Row]]
    stored: Sequence[Mapping[int, Any]]
    """For each state, the values of the keys that have one."""
    item_streams: Sequence[int]
    item_keys: Sequence[int]
    event_timestamps: Sequence[int]
    read_contents: Callable[[], Sequence[Any]]
    message_count: int
    watermark: int = 0
    system_timestamp: int = 0
    dynamic_parameters: Mapping[str, Any] = field(default_factory=dict)

    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    results: list[Result] = field(default_factory=list)
    timers: list[NewTimer] = field(default_factory=list)
    changes: list[dict[int, Any]] = field(default_factory=list)
    """For each state, the new values by key. None deletes."""

    @cached_property
    def keys(self) -> Sequence[Row]:
        """Decoded only if the function asks, as are the contents."""
        return self.read_keys()

    @cached_property
    def contents(self) -> Sequence[Any]:
        """For each item, a message's row or a timer's trigger time."""
        return self.read_contents()
