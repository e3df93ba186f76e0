"""The messages of companion.proto. Their classes are made from the descriptor that the engine hands over."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import repeat
from typing import Any

from weir import _yson
from weir._batch import Batch, DeclaredState, Signature
from weir._schema import Column, Row, Schema

_LISTS = {
    "int64": "int64s",
    "uint64": "uint64s",
    "double": "doubles",
    "boolean": "booleans",
    "string": "strings",
    "any": "strings",
}
_DECODERS: dict[str, Callable[[bytes], Any]] = {"string": _yson.to_text, "any": _yson.decode}
_ENCODERS: dict[str, Callable[[Any], bytes]] = {"string": _yson.to_bytes, "any": _yson.encode}


def read_signature(request: Any, resources: Mapping[str, Any]) -> Signature:
    """The resources are the companion's, by id."""
    return Signature(
        id=request.computation,
        key=_read_schema(request.key),
        inputs={stream.id: _read_schema(stream.schema) for stream in request.inputs},
        timers=list(request.timers),
        visitors=list(request.visitors),
        outputs={stream.id: _read_schema(stream.schema) for stream in request.outputs},
        states=[_read_state(state) for state in request.states],
        parameters=_yson.loads(request.parameters),
        resources={alias: resources[id] for alias, id in request.required_resources.items() if id in resources},
    )


def _read_schema(schema: Any) -> Schema:
    return Schema(Column(field.name, field.type, field.required) for field in schema.fields)


def _read_state(state: Any) -> DeclaredState:
    return DeclaredState(
        state.name,
        _read_schema(state.schema) if state.HasField("schema") else None,
        external=state.kind in (state.EXTERNAL, state.EXTERNAL_JOINED),
        joined=state.kind in (state.JOINED, state.EXTERNAL_JOINED),
    )


def read_batch(request: Any, signature: Signature) -> Batch:
    return Batch(
        signature,
        read_keys=lambda: list(_read_table(signature.key, request.keys)),
        stored=list(map(_read_values, signature.states, request.states)),
        item_streams=request.item_streams,
        item_keys=request.item_keys[:],
        event_timestamps=request.event_timestamps,
        read_contents=lambda: _read_contents(request, signature),
        message_count=sum(table.size for table in request.messages),
        watermark=request.watermark,
        system_timestamp=request.system_timestamp,
        dynamic_parameters=_yson.loads(request.dynamic_parameters),
    )


def _read_contents(request: Any, signature: Signature) -> list[Any]:
    by_stream: list[Iterator[Any]] = [
        *map(_read_table, signature.input_schemas, request.messages),
        *[iter(request.trigger_timestamps)] * len(signature.timers),
        *[repeat(None)] * len(signature.visitors),
    ]
    if request.messages and request.messages[0].size == len(request.item_streams):
        return list(by_stream[0])
    return list(map(next, map(by_stream.__getitem__, request.item_streams[:])))


def _read_values(state: DeclaredState, values: Any) -> dict[int, Any]:
    stored = values.blobs[:] if state.schema is None else _read_table(state.schema, values.rows)
    return dict(zip(values.keys[:], stored, strict=True))


def _read_table(schema: Schema, table: Any) -> Iterator[Row]:
    if not table.columns:
        return repeat((), table.size)
    return zip(*map(_read_column, schema.columns, table.columns), strict=True)


def _read_column(column: Column, written: Any) -> list[Any]:
    cells: list[Any] = getattr(written, _LISTS[column.type])[:]
    if column.type in _DECODERS:
        cells = list(map(_DECODERS[column.type], cells))
    if nulls := set(written.nulls):
        present = iter(cells)
        return [None if row in nulls else next(present) for row in range(len(cells) + len(nulls))]
    return cells


def write_reply(batch: Batch, reply: Any) -> None:
    for state, changes in zip(batch.signature.states, batch.changes, strict=True):
        _write_values(state, changes, reply.states.add())
    add_timer = reply.timers.add
    for parent, stream, trigger, time in batch.timers:
        add_timer(parent=parent, stream=stream, trigger_timestamp=trigger, event_timestamp=time)
    if batch.results:
        parents, streams, _, event_timestamps, distribute = zip(*batch.results, strict=True)
        reply.parents.extend(parents)
        reply.streams.extend(streams)
        reply.event_timestamps.extend(event_timestamps)
        reply.distribute.extend(distribute)
    for stream, schema in enumerate(batch.signature.outputs.values()):
        _write_table(schema, [row for _, to, row, _, _ in batch.results if to == stream], reply.messages.add())


def _write_values(state: DeclaredState, changes: dict[int, Any], written: Any) -> None:
    if None in changes.values():
        written.cleared.extend([key for key, value in changes.items() if value is None])
        changes = {key: value for key, value in changes.items() if value is not None}
    written.keys.extend(list(changes))
    values = list(changes.values())
    if state.schema is None:
        written.blobs.extend(values)
    else:
        _write_table(state.schema, values, written.rows)


def _write_table(schema: Schema, rows: Sequence[Row], table: Any) -> None:
    table.size = len(rows)
    for column, cells in zip(schema.columns, zip(*rows, strict=True), strict=False):
        _write_column(column, cells, table.columns.add())


def _write_column(column: Column, cells: Sequence[Any], written: Any) -> None:
    if None in cells:
        written.nulls.extend([row for row, cell in enumerate(cells) if cell is None])
        cells = [cell for cell in cells if cell is not None]
    if column.type in _ENCODERS:
        cells = list(map(_ENCODERS[column.type], cells))
    getattr(written, _LISTS[column.type]).extend(cells)
