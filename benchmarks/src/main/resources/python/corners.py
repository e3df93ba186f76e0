"""The functions of the workload `corners-python`. Each writes the stream that has its computation's id."""

import weir

TIMER_SECONDS = 40
RECENT = 5


def emit(id, count, output):
    output.add_message(weir.Message(id, {"count": count}))


class Counter(weir.RowFunction):
    def __init__(self, id, zero=int, step=lambda count, _: count + 1, count=int, state=weir.RuntimeContext.state):
        self.id, self.zero, self.step, self.count, self.state = id, zero, step, count, state

    def on_message(self, message, output, ctx):
        state = self.state(ctx, "count", message)
        state.set(self.step(state.get_or_default(self.zero()), message))

    def on_visit(self, visit, output, ctx):
        emit(self.id, self.count(self.state(ctx, "count", visit).get()), output)


class Timed(weir.RowFunction):
    def __init__(self, id):
        self.id = id

    def on_message(self, message, output, ctx):
        output.add_timer(message.event_timestamp + TIMER_SECONDS)

    def on_timer(self, timer, output, ctx):
        emit(self.id, 1, output)


class Batched(weir.BatchFunction):
    def __init__(self, rows):
        self.rows = rows

    def on_messages(self, messages, output, ctx):
        for message in messages:
            self.rows.on_message(message, output.set_parent_ids(message.message_id), ctx)

    def on_timers(self, timers, output, ctx):
        for timer in timers:
            self.rows.on_timer(timer, output, ctx)

    def on_visits(self, visits, output, ctx):
        for visit in visits:
            self.rows.on_visit(visit, output, ctx)


def relay(id, first=lambda message, ctx: None):
    def on_message(message, output, ctx):
        first(message, ctx)
        output.add_message(weir.Message(id, message.payload))

    return on_message


def count_of(value):
    return value["count"]


def with_last(value, message):
    return {"count": value["count"] + 1, "last": message.event_timestamp}


def with_recent(value, message):
    seen = {"stream": message.stream_id, "time": message.event_timestamp}
    return {"count": value["count"] + 1, "recent": [*value["recent"], seen][-RECENT:]}


def count_in_table(message, ctx):
    row = ctx.external_state("/counts", message)
    row.set({"count": (row.get("count") or 0) + 1})


def loop(message, output, ctx):
    output.add_message(weir.Message("asked" if message.stream_id == "reader" else "loop", message.payload))


FUNCTIONS = {
    "value": Counter("value"),
    "columns": Counter("columns", lambda: {"count": 0}, with_last, count_of),
    "nested": Counter("nested", lambda: {"count": 0, "recent": []}, with_recent, count_of),
    "raw": Counter("raw", lambda: b"0", lambda text, _: b"%d" % (int(text) + 1), int, weir.RuntimeContext.raw_state),
    "timers": Timed("timers"),
    "batch": Batched(Counter("batch")),
    "batch_timers": Batched(Timed("batch_timers")),
    "external": relay("external", count_in_table),
    "joiner": lambda message, output, ctx: emit("joiner", ctx.external_state("/counts", message)["count"], output),
    "mark": relay("mark", lambda message, ctx: ctx.state("count", message).set(1)),
    "peek": lambda message, output, ctx: emit("peek", ctx.state("count", message).get_or_default(1), output),
    "loop": loop,
    "copy": lambda message, output, ctx: output.add_message(weir.Message("copy", message.payload.to_dict())),
    **{id: relay(id) for id in ["idle", "relay_source", "relay_back", *(f"relay_{step}" for step in range(150))]},
}

pipeline = weir.Pipeline()
for id, function in FUNCTIONS.items():
    pipeline.add(id, function)
