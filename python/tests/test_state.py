import pytest
from google.protobuf.duration_pb2 import Duration

import weir
from weir._batch import DeclaredState
from weir._schema import Column, Schema
from weir._state import Codec, StateAccessor
from weir.testing import ComputationHarness

KEY = {"word": "a"}


def harness_of(function):
    return ComputationHarness(
        function,
        streams={"words": {"word": "string"}},
        key_schema={"word": "string"},
        internal_states=["seen"],
        external_states={"/counts": {"count": "int64", "note": "string"}},
        joined_external_states={"/names": {"name": "string"}},
    )


def send(harness, *words):
    return harness.process([harness.build_message("words", word=word) for word in words])


def count(message, output, ctx):
    state = ctx.external_state("/counts", message)
    state.set(state.to_builder().set("count", (state.get("count") or 0) + 1).finish())
    if message.payload["word"] == "bad":
        raise LookupError


def test_external_state_lasts_within_a_batch_and_between_batches():
    harness = harness_of(count)
    first = send(harness, "a", "b", "a")
    second = send(harness, "a")

    assert first.external_state("/counts", KEY)["count"] == 2
    assert second.external_state("/counts", KEY)["count"] == 3
    assert second.external_state("/counts", {"word": "b"})["count"] == 1


def test_a_batch_that_raises_changes_nothing():
    harness = harness_of(count)
    with pytest.raises(LookupError):
        send(harness, "a", "bad")

    assert send(harness).external_state("/counts", KEY) is None


def test_the_external_accessor_is_a_payload_that_shows_its_own_writes():
    seen = []

    def function(message, output, ctx):
        state = ctx.external_state("/counts", message)
        seen.append(state.to_dict())
        state.set({"note": "text"})
        seen.append((isinstance(state, weir.Payload), state["note"], "count" in state))
        state.clear()
        seen.append(state.keys())

    harness = harness_of(function)
    harness.set_state("/counts", KEY, {"count": 7})

    assert send(harness, "a").external_state("/counts", KEY) is None
    assert seen == [{"count": 7}, (True, "text", False), []]


def test_a_joined_state_is_only_read():
    def function(message, output, ctx):
        names = ctx.joined_external_state("/names", message)
        names.set({"name": names["name"].upper()})

    harness = harness_of(function)
    harness.set_state("/names", KEY, {"name": "alice"})
    with pytest.raises(weir.ReadOnlyExternalStateError):
        send(harness, "a")


def test_an_internal_value_is_live_and_so_is_its_default():
    harness = harness_of(lambda message, output, ctx: ctx.state("seen", message).get_or_default([]).append(1))
    send(harness, "a", "a")

    assert send(harness, "a").internal_state("seen", KEY) == [1, 1, 1]


def test_a_default_that_is_left_alone_is_not_stored():
    seen = []

    def function(message, output, ctx):
        state = ctx.state("seen", message)
        seen.extend([state.get(), state.get_or_default({"n": 0})])

    assert send(harness_of(function), "a", "a").internal_state("seen", KEY) is None
    assert seen == [None, {"n": 0}] * 2


@pytest.mark.parametrize(("value", "stored"), [(b"\xff", b"\xff"), (b"", None), (None, None)])
def test_raw_state_keeps_bytes_and_no_bytes_delete(value, stored):
    harness = harness_of(lambda message, output, ctx: ctx.raw_state("seen", message).set(value))
    harness.set_state("seen", KEY, b"old")

    assert send(harness, "a").raw_state("seen", KEY) == stored


def test_a_protobuf_state_is_live_too():
    def function(message, output, ctx):
        ctx.proto_state("seen", message, Duration).get_or_default(Duration()).seconds += 1

    harness = harness_of(function)
    send(harness, "a", "a")

    assert Duration.FromString(send(harness, "a").raw_state("seen", KEY)).seconds == 3


@pytest.mark.parametrize(("method", "name"), [("state", "/counts"), ("external_state", "seen"), ("state", "other")])
def test_state_must_be_declared(method, name):
    with pytest.raises(ValueError, match=f"no state '{name}'"):
        send(harness_of(lambda message, output, ctx: getattr(ctx, method)(name, message)), "a")


def test_a_message_of_an_earlier_batch_leads_to_no_state():
    kept = []

    def function(message, output, ctx):
        kept.append(message)
        ctx.external_state("/counts", kept[0])

    harness = harness_of(function)
    send(harness, "a")
    with pytest.raises(ValueError, match="Only what this call was given"):
        send(harness, "b")


def accessor_of(stored):
    state = DeclaredState("s", Schema([Column("id", "int64", required=True), Column("items", "any")]))
    return StateAccessor(state, Codec.yson(state), stored)


@pytest.mark.parametrize("stored", [None, (1, [])])
def test_a_list_in_a_column_that_is_changed_in_place_is_stored(stored):
    state = accessor_of(stored)
    state.get_or_default({"id": 1, "items": []})["items"].append(7)

    assert state._outcome() == (1, [7]) != state._stored


def test_a_state_needs_its_required_columns():
    state = accessor_of(None)
    state.get_or_default({})["items"] = []
    with pytest.raises(ValueError, match="'id' is required"):
        state._outcome()


def test_the_defaults_of_one_key_are_one_value():
    def gather(messages, output, ctx):
        for place, seen in enumerate([ctx.state("seen", message).get_or_default([]) for message in messages]):
            seen.append(place)

    assert send(harness_of(gather), "a", "a", "a").internal_state("seen", KEY) == [0, 1, 2]


def test_a_default_that_has_changed_is_not_encoded_again_at_each_call():
    encoded = []
    accessor = StateAccessor(
        DeclaredState("seen", None), Codec(lambda value: encoded.append(1) or repr(value), str), None
    )
    for number in range(100):
        accessor.get_or_default([]).append(number)
    assert len(encoded) < 5
    assert accessor._outcome() == repr(list(range(100)))
