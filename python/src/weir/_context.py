"""What a function can ask for while it is called."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from weir._batch import Batch, DeclaredState
from weir._messages import Keyed, MessageBuilder
from weir._state import Codec, ExternalStateAccessor, StateAccessor

T = TypeVar("T")


class RuntimeContext:
    """Valid for one batch. All its state came with it, so nothing here asks the engine."""

    __slots__ = ("_batch", "_external", "_internal", "_item_keys", "_places", "_tables")

    def __init__(self, batch: Batch) -> None:
        states = batch.signature.states
        self._batch = batch
        self._item_keys = batch.item_keys
        self._places = {state.name: place for place, state in enumerate(states)}
        self._tables = {
            state.name: (state.schema, rows, state.name if state.joined else None)
            for state, rows in zip(states, batch.stored, strict=True)
            if state.schema is not None
        }
        self._external: dict[str, dict[int, ExternalStateAccessor]] = {s.name: {} for s in states if s.external}
        self._internal: dict[str, dict[int, StateAccessor[Any]]] = {s.name: {} for s in states if not s.external}

    def external_state(self, name: str, keyed: Keyed) -> ExternalStateAccessor:
        """The row of a message's, timer's or visit's key, in the table of an external state manager or joiner."""
        accessors = self._external.get(name)
        if accessors is None or keyed._batch is not self._batch:
            raise self._refusal(name, keyed, "external_state_managers")
        key = self._item_keys[keyed._item]
        accessor = accessors.get(key)
        if accessor is None:
            schema, rows, joined_as = self._tables[name]
            accessor = accessors[key] = ExternalStateAccessor(schema, rows.get(key, schema.blank), joined_as)
        return accessor

    joined_external_state = external_state

    def state(self, name: str, keyed: Keyed) -> StateAccessor[Any]:
        """An internal state of numbers, strings, lists and dictionaries. With a schema, it holds a dictionary."""
        return self._internal_state(name, keyed, Codec.yson)

    def raw_state(self, name: str, keyed: Keyed) -> StateAccessor[bytes]:
        """An internal state of bytes. Setting no bytes deletes."""
        return self._internal_state(name, keyed, Codec.raw)

    def proto_state(self, name: str, keyed: Keyed, message_class: type[T]) -> StateAccessor[T]:
        """An internal state that holds a Protocol Buffers message."""
        return self._internal_state(name, keyed, lambda state: Codec.proto(state, message_class))

    def _internal_state(self, name: str, keyed: Keyed, codec: Callable[[DeclaredState], Codec]) -> StateAccessor[Any]:
        accessors = self._internal.get(name)
        if accessors is None or keyed._batch is not self._batch:
            raise self._refusal(name, keyed, "parameters.internal_states")
        key = self._item_keys[keyed._item]
        accessor = accessors.get(key)
        if accessor is None:
            place = self._places[name]
            state = self._batch.signature.states[place]
            accessor = accessors[key] = StateAccessor(state, codec(state), self._batch.stored[place].get(key))
        return accessor

    def _refusal(self, name: str, keyed: Keyed, section: str) -> ValueError:
        if keyed._batch is not self._batch:
            return ValueError(f"Only what this call was given leads to state, and {keyed} is not among that.")
        return ValueError(f"The computation {self._batch.signature.id!r} has no state {name!r} among its {section}.")

    def message_builder(self, stream_id: str) -> MessageBuilder:
        return MessageBuilder(stream_id, self._batch.signature.output(stream_id)[1])

    @property
    def parameters(self) -> Mapping[str, Any]:
        return self._batch.signature.parameters

    @property
    def dynamic_parameters(self) -> Mapping[str, Any]:
        return self._batch.dynamic_parameters

    @property
    def min_watermark(self) -> int:
        """The event time that all inputs had reached when the batch began, or 0."""
        return self._batch.watermark

    def watermark(self, stream_id: str) -> int | None:
        """The inputs share one. None for any other stream."""
        return self._batch.watermark if stream_id in self._batch.signature.inputs else None

    def get_resource(self, alias: str) -> Any:
        """What `Pipeline.add_resource` made for one of the computation's required_resource_ids."""
        resources = self._batch.signature.resources
        if alias not in resources:
            raise ValueError(f"There is no resource {alias!r}, only {list(resources)}. See Pipeline.add_resource.")
        return resources[alias]

    def _changes(self, state: DeclaredState) -> dict[int, Any]:
        if state.joined:
            return {}
        if state.external:
            blank = self._tables[state.name][0].blank
            return {
                key: None if row == blank else row
                for key, accessor in self._external[state.name].items()
                if (row := accessor._row) is not accessor._stored
            }
        return {
            key: outcome
            for key, accessor in self._internal[state.name].items()
            if (outcome := accessor._outcome()) != accessor._stored
        }
