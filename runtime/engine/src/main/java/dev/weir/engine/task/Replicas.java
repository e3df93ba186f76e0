package dev.weir.engine.task;

import static java.util.Objects.requireNonNull;

import dev.weir.core.operator.Events;
import dev.weir.core.operator.ForwardingEvents;
import dev.weir.core.stage.SideChannel;
import dev.weir.core.stage.Stage;
import dev.weir.engine.state.KeyFormat;
import dev.weir.engine.state.Shard;
import dev.weir.spi.ClassCopies;
import dev.weir.state.MapState;
import dev.weir.store.Table;
import dev.weir.type.DataType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One worker's copy of a keyed step's broadcast tables. They are maps under one constant key, in a shard of their own.
 * Every worker applies the same changes in the same order, so one of them can commit for all.
 */
public final class Replicas {
    /** The type of the constant key. */
    public static final DataType<Integer> KEY_TYPE = DataType.INT;

    /**
     * @param value empty for a removal
     * @param origin the record that it came of, as in {@link Frame}
     */
    record Change(int toNode, String table, Object key, Optional<?> value, long origin) {}

    /** @param due the origin of the first event that is to see it */
    record Pending(long due, Change change) {}

    private final Shard shard;
    private final Map<String, MapState<Object, Object>> tables = new HashMap<>();
    private List<Pending> pending = List.of();
    private int applied;

    Replicas(ClassCopies copies) {
        this.shard = new Shard(new KeyFormat(KEY_TYPE), copies);
    }

    @SuppressWarnings("unchecked")
    <K, V> MapState<K, V> declare(String table, DataType<K> keyType, DataType<V> valueType) {
        MapState<K, V> map = shard.map(table, keyType, valueType);
        tables.put(table, (MapState<Object, Object>) map);
        return map;
    }

    Shard shard() {
        return shard;
    }

    /**
     * Applies the changes that a wave brings for {@code stage}, and leaves the tables ready to be read. If the stage's events
     * come straight from a source, what comes of that source's records waits for {@link #inStepWith} or {@link #catchUp}.
     */
    void update(Wave wave, Stage stage) {
        if (stage.sides().isEmpty()) {
            return;
        }
        shard.select(Table.BROADCAST_KEY);
        pending = wave.sideChanges.computeIfAbsent(stage.index(), unused -> changesFor(stage, wave));
        applied = 0;
        applyUpTo(Frame.NO_ORIGIN);
    }

    private static List<Pending> changesFor(Stage stage, Wave wave) {
        List<Pending> changes = new ArrayList<>();
        for (SideChannel side : stage.sides()) {
            for (int lane = 0; lane < wave.lanes(); lane++) {
                Result sent = wave.result(side.from(), lane);
                long due = Frame.NO_ORIGIN;
                for (Change change : sent == null ? List.<Change>of() : sent.broadcasts) {
                    if (change.toNode() == stage.node()) {
                        // One sender's changes stay in their order.
                        due = feeds(change.origin(), wave, stage) ? Math.max(due, change.origin()) : due;
                        changes.add(new Pending(due, change));
                    }
                }
            }
        }
        changes.sort(Comparator.comparingLong(Pending::due));
        return changes;
    }

    /** Whether a record is of the source that is the stage's only input, so that its events come in order of origin. */
    private static boolean feeds(long origin, Wave wave, Stage stage) {
        return origin >= 0
                && stage.inputs().size() == 1
                && wave.orders.stageOfPiece().get((int) (origin >>> 32))
                        == stage.inputs().get(0).from();
    }

    /** The same events, each of which sees the changes that came of its own record and of earlier ones, and no others. */
    Events inStepWith(Events events, Batch batch) {
        if (applied == pending.size()) {
            return events;
        }
        return new ForwardingEvents(events) {
            @Override
            protected void beforeSelect(int row) {
                applyUpTo(batch.origins[row]);
            }
        };
    }

    /** Applies the rest of the wave's changes. */
    void catchUp() {
        applyUpTo(Long.MAX_VALUE);
        pending = List.of();
        applied = 0;
    }

    private void applyUpTo(long origin) {
        while (applied < pending.size() && pending.get(applied).due() <= origin) {
            Change change = pending.get(applied++).change();
            MapState<Object, Object> table = requireNonNull(tables.get(change.table()));
            if (change.value().isPresent()) {
                table.put(change.key(), change.value().get());
            } else {
                table.remove(change.key());
            }
        }
    }
}
