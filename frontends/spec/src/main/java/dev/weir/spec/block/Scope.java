package dev.weir.spec.block;

import static java.util.Objects.requireNonNull;

import dev.weir.function.Expander;
import dev.weir.function.Output;
import dev.weir.function.SideInput;
import dev.weir.sql.MemoryTable;
import dev.weir.sql.StateTables;
import dev.weir.state.SideMap;
import dev.weir.window.Window;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one worker's instance of a block can see of state. States go by their position in the block's lists of them. */
public final class Scope {
    private final List<StateTable> borrowed;
    private final List<SideMap<Object, Optional<Object>>> copies;
    private final Supplier<Instant> clock;
    private final boolean usesKey;
    private final Expander<Object, Object> block;

    Cell[] cells = {};
    Supplier<Window> window = () -> Window.ALL_TIME;
    List<MemoryTable<Object, Object>> flushed = List.of();

    private @Nullable Object key;
    private @Nullable Output<Object> output;
    private @Nullable StateTables tables;

    /** @param declare declares a side input of the function that is being constructed */
    Scope(
            Call call,
            Function<SideInput<Object, Optional<Object>>, SideMap<Object, Optional<Object>>> declare,
            Supplier<Instant> clock) {
        this.borrowed = call.borrowed();
        this.copies = borrowed.stream().map(StateTable::copy).map(declare).toList();
        this.clock = clock;
        this.usesKey = call.usesKey();
        this.block = call.block().create().within(this);
    }

    public Cell cell(int own) {
        return cells[own];
    }

    /** A row of another service's state, or null. */
    public @Nullable Object rowOf(int borrowed, Object key) {
        return copies.get(borrowed).getOrDefault(key, Optional.empty()).orElse(null);
    }

    public Object key() {
        return requireNonNull(key);
    }

    public Window window() {
        return window.get();
    }

    /** The window's states in a flush, and those of other services. They are closed when the call returns. */
    public StateTables tables() {
        if (tables == null) {
            List<MemoryTable<?, ?>> frames = new ArrayList<>(flushed);
            for (int i = 0; i < borrowed.size(); i++) {
                MemoryTable<Object, Object> frame = borrowed.get(i).newFrame();
                copies.get(i).toMap().forEach((rowKey, row) -> frame.add(rowKey, row.orElseThrow()));
                frames.add(frame);
            }
            tables = StateTables.of(frames.toArray(MemoryTable<?, ?>[]::new));
        }
        return tables;
    }

    /** It stands apart from {@link #call}, which is often too large to inline, and would then need the key's box. */
    void select(Object current) {
        if (usesKey) {
            key = current;
        }
    }

    void call(Object event, Output<Object> output) throws Exception {
        this.output = output;
        try {
            block.expand(event, output);
        } finally {
            if (tables != null) {
                tables.close();
                tables = null;
            }
        }
    }

    Instant now() {
        return clock.get();
    }

    Output<Object> output() {
        return requireNonNull(output);
    }
}
