package dev.weir.core.state;

import dev.weir.core.operator.Background;
import dev.weir.core.operator.CurrentCall;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.Timeline;
import dev.weir.core.operator.Workload;
import dev.weir.type.DataType;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** The table of an operator's unfinished work. It keeps count of all keys' rows, and of the watermark that they hold. */
public final class Backlog<E> {
    /** Names a row for as long as it is in the table. */
    public record Ticket(Object key, long position) {}

    private final Timeline<Deferred<E>> rows;
    private final CurrentCall call;
    private final Background background;
    private final TreeMap<Long, Integer> rowsByHold = new TreeMap<>();
    private int size;

    /** @param restored is given each row that an earlier run left, each key's in the order of their arrival */
    public Backlog(
            KeyedContext context, String table, DataType<?> elementType, BiConsumer<Ticket, Deferred<E>> restored) {
        this.rows = context.tables().timeline(table, Timeline.Layout.POSITIONS, Deferred.<E>typeOf(elementType));
        this.call = context.call();
        this.background = context.background();
        context.atStart(() -> {
            for (int entry = rows.first(); entry != Timeline.NONE; entry = rows.next(entry)) {
                Deferred<E> row = rows.get(entry);
                count(row);
                restored.accept(new Ticket(call.key(), rows.time(entry)), row);
            }
        });
    }

    /** Adds a row under the current key. If it cannot be stored, this throws and changes nothing. */
    public Ticket add(Deferred<E> row) {
        long position = rows.isEmpty() ? 0 : rows.time(rows.last()) + 1;
        rows.put(position, 0, row);
        count(row);
        return new Ticket(call.key(), position);
    }

    /** Changes a row's element. Only within {@code work}. */
    public void update(Ticket ticket, E element) {
        int entry = find(ticket);
        rows.set(entry, rows.get(entry).with(element));
    }

    /** Makes the current call stand where a row's did, and returns the row. Only within {@code work}. */
    public Deferred<E> resume(Ticket ticket) {
        Deferred<E> row = rows.get(find(ticket));
        row.resumeIn(call);
        return row;
    }

    /** Only within {@code work}. */
    public void remove(Ticket ticket) {
        int entry = find(ticket);
        rowsByHold.computeIfPresent(rows.get(entry).hold(), (hold, count) -> count == 1 ? null : count - 1);
        rows.remove(entry);
        size--;
    }

    public int size() {
        return size;
    }

    /** The operator's answer to the runner, given when it can go on and whether it has enough to do. */
    public Workload workload(long resumeAtMillis, boolean full) {
        return size == 0 ? Workload.IDLE : new Workload(false, resumeAtMillis, rowsByHold.firstKey(), full);
    }

    private void count(Deferred<E> row) {
        rowsByHold.merge(row.hold(), 1, Integer::sum);
        size++;
    }

    private int find(Ticket ticket) {
        background.select(ticket.key());
        return rows.find(ticket.position(), 0);
    }
}
