package dev.weir.core.keyed;

import dev.weir.core.operator.CurrentCall;
import dev.weir.core.operator.Discard;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.Receiver;
import dev.weir.core.plan.Mirror;
import dev.weir.core.steps.Steps;
import dev.weir.state.ValueState;
import dev.weir.stream.Change;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Feeds the outputs of a {@link LiveTable}. An output that nothing reads costs nothing. */
public final class Publisher {
    private final KeyedContext context;
    private final CurrentCall call;
    private final LiveTable table;
    private final Receiver followers;
    private final List<Rounds> rounds = new ArrayList<>();

    public Publisher(KeyedContext context, LiveTable table) {
        this.context = context;
        this.call = context.call();
        this.table = table;
        this.followers = Stream.of(LiveTable.CHANGES, Mirror.OUTPUT)
                .map(context::output)
                .filter(output -> output != Discard.INSTANCE)
                .reduce((first, second) -> Steps.fork(context, first, second))
                .orElse(Discard.INSTANCE);
    }

    /** Takes snapshots of a state, and returns the handle through which it is to be written. */
    @SuppressWarnings("unchecked")
    public ValueState<Object> publish(ValueState<?> state) {
        takeSnapshots(state::get);
        return isFollowed() || !rounds.isEmpty()
                ? context.copyOf(ValueState.class, PublishedValue.TEMPLATE, state, this, call, followers)
                : (ValueState<Object>) state;
    }

    /** @param current gives the current key's value, or null if it has none */
    public void takeSnapshots(Supplier<@Nullable Object> current) {
        Receiver atEnd = context.output(LiveTable.AT_END);
        if (atEnd != Discard.INSTANCE) {
            context.atEnd(() -> show(current.get(), atEnd));
        }
        for (long millis : table.periodsMillis()) {
            Receiver output = context.output(LiveTable.every(millis));
            String owner = table.name() + "_every_" + millis;
            rounds.add(new Rounds(
                    owner, Duration.ofMillis(millis), context, () -> showInRound(current.get(), millis, output)));
        }
    }

    /** Whether anything reads the changes. */
    public boolean isFollowed() {
        return followers != Discard.INSTANCE;
    }

    /** Says that the current key's value has been written or deleted. Null stands for no value. */
    public void changed(@Nullable Object before, @Nullable Object after) {
        if (before == null) {
            rounds.forEach(Rounds::include);
        }
        if (isFollowed()) {
            followers.accept(call.key(), new Change<>(Optional.ofNullable(before), Optional.ofNullable(after)));
        }
    }

    private void showInRound(@Nullable Object value, long periodMillis, Receiver output) {
        if (value != null) {
            long round = Math.floorDiv(call.nowMillis(), periodMillis) * periodMillis;
            output.accept(call.key(), new RoundValue(round, value));
        }
    }

    private void show(@Nullable Object value, Receiver output) {
        if (value != null) {
            output.accept(call.key(), value);
        }
    }
}
