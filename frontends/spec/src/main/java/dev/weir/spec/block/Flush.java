package dev.weir.spec.block;

import static java.util.Objects.requireNonNull;

import dev.weir.function.Output;
import dev.weir.function.SideOutput;
import dev.weir.function.StatefulFunction;
import dev.weir.sql.MemoryTable;
import dev.weir.state.OrderedListState;
import dev.weir.state.TimerFamily;
import dev.weir.state.Timestamped;
import dev.weir.type.DataType;
import dev.weir.type.Row;
import dev.weir.type.RowType;
import dev.weir.window.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Gathers every key's share of a window under one key, and calls a {@code flush} once the watermark is past them. Unlike
 * the typed API's flush, it shows several states, and those of other services.
 */
public final class Flush extends StatefulFunction<Object, Row, Object> {
    private final List<StateTable> own;
    private final Duration windowSize;
    private final Scope scope;
    private final OrderedListState<Row> shares;
    private final TimerFamily<Instant> closings = eventTimers("closing", DataType.INSTANT, this::flush);

    public Flush(Call call, Duration windowSize) {
        this.own = call.own();
        this.windowSize = windowSize;
        this.scope = new Scope(call, this::sideInput, this::now);
        this.shares = orderedList("rows", shareType(own));
    }

    /** What a key held when its window closed. Its timestamp is the window's last millisecond. */
    public static SideOutput<Row> shares(List<StateTable> states) {
        return new SideOutput<>("shares", shareType(states));
    }

    static RowType shareType(List<StateTable> states) {
        RowType.Builder type = RowType.builder().field("_of_key", states.get(0).keyType());
        states.forEach(state -> type.field(state.name(), DataType.nullable(state.rowType())));
        return type.build();
    }

    @Override
    protected void onEvent(Object key, Row share, Output<Object> out) {
        Instant end = timestamp().plusMillis(1);
        shares.add(timestamp(), share);
        closings.set(end, end, timestamp());
    }

    private void flush(Object key, Instant end, Output<Object> out) throws Exception {
        scope.flushed = own.stream().map(StateTable::newFrame).toList();
        for (Timestamped<Row> share : shares.range(end.minusMillis(1), end)) {
            add(share.value(), scope.flushed);
        }
        shares.clearRange(Instant.MIN, end); // also what a flush that was set aside has left
        Window window = new Window(end.minus(windowSize), end);
        scope.window = () -> window;
        scope.call(window, out);
        scope.flushed = List.of();
    }

    private static void add(Row share, List<MemoryTable<Object, Object>> frames) {
        for (int i = 0; i < frames.size(); i++) {
            Object row = share.get(1 + i);
            if (row != null) {
                frames.get(i).add(requireNonNull(share.get(0)), row);
            }
        }
    }
}
