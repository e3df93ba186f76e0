import pytest

import weir
from weir.testing import ComputationHarness


def harness_of(function):
    streams = {"clicks": {"user": "string"}, "notes": {"text": "string"}}
    return ComputationHarness(function, streams=streams, key_schema={"user": "string"}, parameters={"wait": 30})


def clicks(harness, **times):
    return [harness.build_message("clicks", user=user, event_timestamp=time) for user, time in times.items()]


def notes(outcome):
    return [(message.payload["text"], message.event_timestamp) for message in outcome.messages]


class Reminder(weir.RowFunction):
    def on_message(self, message, output, ctx):
        output.add_timer(message.event_timestamp + ctx.parameters["wait"])

    def on_timer(self, timer, output, ctx):
        output.add_message(weir.Message("notes", {"text": f"{timer.key['user']} at {timer.trigger_timestamp}"}))

    def on_visit(self, visit, output, ctx):
        builder = ctx.message_builder("notes").set_event_timestamp(ctx.min_watermark)
        output.add_message(builder.set("text", visit.key["user"]).finish())


def test_a_timer_gets_the_key_and_the_time_of_its_message_and_hands_them_on():
    harness = harness_of(Reminder())
    with harness.processing(clicks(harness, ann=100, bob=110)) as outcome:
        assert outcome.timers[1] == harness.build_timer({"user": "bob"}, 140, event_timestamp=110)

    fired = harness.process(timers=outcome.timers, visits=[harness.build_visit({"user": "cy"})], watermark=150)
    assert notes(fired) == [("ann at 130", 100), ("bob at 140", 110), ("cy", 150)]


class Lists(weir.BatchFunction):
    def on_messages(self, messages, output, ctx):
        output.add_message(weir.Message("notes", {"text": f"{len(messages)} messages"}))
        output.set_parent_ids(messages[0].message_id).add_timer(500)

    def on_timers(self, timers, output, ctx):
        output.add_message(weir.Message("notes", {"text": f"{len(timers)} timers"}))


def test_a_batch_function_gets_lists_that_are_not_empty():
    harness = harness_of(Lists())
    outcome = harness.process(clicks(harness, ann=110, bob=100))

    assert notes(outcome) == [("2 messages", 100)]
    assert outcome.timers == [harness.build_timer({"user": "ann"}, 500, 110)]
    assert notes(harness.process(timers=outcome.timers)) == [("1 timers", 110)]


@pytest.mark.parametrize(
    ("function", "refusal"),
    [
        (lambda messages, output, ctx: output.add_timer(1), "Call set_parent_ids first"),
        (lambda messages, output, ctx: output.set_parent_ids("other-0"), "can be a parent"),
        (lambda message, output, ctx: output.add_timer(1, stream_id="other"), "timer_streams"),
        (lambda message, output, ctx: output.add_timer(1.5), "whole seconds"),
        (lambda message, output, ctx: ctx.message_builder("other"), "no output stream 'other'"),
        (lambda message, output, ctx: ctx.get_resource("other"), "no resource 'other'"),
    ],
)
def test_misuse_is_named(function, refusal):
    harness = harness_of(function)
    with pytest.raises((ValueError, TypeError), match=refusal):
        harness.process(clicks(harness, ann=1, bob=2))


def test_a_message_that_is_kept_stays_the_same():
    kept = []

    def keep_some(message, output, ctx):
        if message.event_timestamp != 2:
            kept.append(message)

    harness = harness_of(keep_some)
    harness.process(clicks(harness, ann=1, bob=2, cy=3, di=4))
    assert [message.payload["user"] for message in kept] == ["ann", "cy", "di"]
