package dev.weir.flink.sink;

import dev.weir.connector.Delivery;
import dev.weir.connector.Marker;
import dev.weir.connector.RefusalException;
import dev.weir.connector.Sink;
import dev.weir.connector.SinkHistory;
import dev.weir.connector.SinkWriter;
import dev.weir.core.run.Sinks;
import dev.weir.flink.task.WeirOperator;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;

/** One sink at one destination: its open writer, and the deliveries that it is owed, oldest first. */
final class Outlet implements Closeable {
    /** The checkpoint that has yet to begin. */
    private static final long NEXT = Long.MAX_VALUE;

    /**
     * @param after the last checkpoint of whose output it holds none. One that was aborted on its way here leaves a gap.
     * @param origin the last checkpoint whose output it holds
     * @param storedBy the first checkpoint that holds it as it now is
     */
    private record Owed(Delivery delivery, long after, long origin, long storedBy) {
        Owed as(Delivery changed, long newlyStoredBy) {
            return new Owed(changed, after, origin, newlyStoredBy);
        }
    }

    private final WeirOperator<?> operator;
    private final String destination;
    private final UUID history;
    private final long epoch;
    private final SinkWriter writer;
    private final ArrayDeque<Owed> owed = new ArrayDeque<>();
    private long sequence;
    private boolean finished;

    private Outlet(WeirOperator<?> operator, Sink<?> sink, UUID history, long epoch, Optional<SinkHistory> past) {
        this.operator = operator;
        this.destination = sink.destination();
        this.history = history;
        this.epoch = epoch;
        try {
            this.writer = sink.open(past);
        } catch (IOException e) {
            throw Sinks.failure(operator.name(), "open", destination, e);
        }
    }

    /** @param discarded the last receipt of a state that was discarded, if the destination has had one */
    static Outlet begin(WeirOperator<?> operator, Sink<?> sink, UUID history, Optional<byte[]> discarded) {
        return new Outlet(
                operator,
                sink,
                history,
                epochAfter(0),
                discarded.map(receipt -> new SinkHistory(receipt, List.of(), true)));
    }

    /** The sink refuses a destination that has gone beyond the ledger, as it has if the checkpoint is not the latest. */
    static Outlet resume(WeirOperator<?> operator, Sink<?> sink, Ledger ledger, long checkpoint) {
        long epoch = epochAfter(ledger.epoch());
        List<Delivery> again = ledger.owed().stream()
                .map(old -> new Delivery(
                        new Marker(ledger.history(), epoch, old.marker().sequence()), old.units(), old.positions()))
                .toList();
        Outlet outlet = new Outlet(
                operator, sink, ledger.history(), epoch, Optional.of(new SinkHistory(ledger.receipt(), again, false)));
        outlet.sequence = ledger.sequence();
        again.forEach(delivery -> outlet.owed.add(new Owed(delivery, checkpoint - 1, checkpoint, checkpoint)));
        return outlet;
    }

    /** One checkpoint can be restored many times, and only the clock tells those apart. */
    private static long epochAfter(long last) {
        return Math.max(last + 1, System.currentTimeMillis());
    }

    /** Makes a delivery of the units, if there are any, and returns what the checkpoint must hold. */
    Ledger cut(long lastBarrier, long checkpoint, List<byte[]> units) {
        if (!owed.isEmpty() && owed.getFirst().storedBy() == NEXT) {
            Owed trimmed = owed.removeFirst();
            owed.addFirst(trimmed.as(trimmed.delivery(), checkpoint));
        }
        if (!units.isEmpty()) {
            Delivery delivery = new Delivery(new Marker(history, epoch, ++sequence), List.copyOf(units));
            owed.add(new Owed(delivery, lastBarrier, checkpoint, checkpoint));
        }
        return new Ledger(
                history,
                epoch,
                destination,
                receipt(),
                sequence,
                owed.stream().map(Owed::delivery).toList());
    }

    /**
     * Makes the deliveries that a complete checkpoint holds.
     *
     * @throws RefusalException of the oldest that is still owed
     */
    void deliverUpTo(long checkpoint) throws RefusalException {
        while (!owed.isEmpty() && owed.getFirst().storedBy() <= checkpoint) {
            try {
                operator.outlast(
                        "Sink '" + operator.name() + "'",
                        () -> writer.deliver(owed.getFirst().delivery()));
            } catch (RefusalException refused) {
                throw refused;
            } catch (IOException e) {
                throw Sinks.failure(operator.name(), "write to", destination, e);
            }
            owed.removeFirst();
        }
    }

    /** The rest waits for the next checkpoint, since a destination must get only what a restore would give it again. */
    void leaveOut(RefusalException refused) {
        Owed whole = owed.removeFirst();
        owed.addFirst(whole.as(new Delivery(whole.delivery().marker(), refused.rest()), NEXT));
    }

    /** The last checkpoint, up to a complete one, all of whose output has arrived. */
    long deliveredOf(long complete) {
        return owed.isEmpty() ? complete : Math.min(complete, owed.getFirst().after());
    }

    /** The checkpoint at which the oldest delivery that is owed was made up. */
    OptionalLong oldestOwed() {
        return owed.stream().mapToLong(Owed::origin).findFirst();
    }

    long owedBytes() {
        return owed.stream()
                .flatMap(each -> each.delivery().units().stream())
                .mapToLong(unit -> unit.length)
                .sum();
    }

    byte[] receipt() {
        return writer.receipt();
    }

    /** Several checkpoints can complete after the end of the input, and the writer is told at the first. */
    void finish() {
        if (finished) {
            return;
        }
        try {
            writer.finish();
            finished = true;
        } catch (IOException e) {
            throw Sinks.failure(operator.name(), "finish", destination, e);
        }
    }

    @Override
    public void close() throws IOException {
        writer.close();
    }
}
