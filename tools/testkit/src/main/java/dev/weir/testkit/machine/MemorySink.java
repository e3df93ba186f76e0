package dev.weir.testkit.machine;

import dev.weir.connector.Delivery;
import dev.weir.connector.Preparer;
import dev.weir.connector.Sink;
import dev.weir.connector.SinkHistory;
import dev.weir.connector.SinkWriter;
import dev.weir.core.codec.ByteReader;
import dev.weir.core.codec.ByteWriter;
import dev.weir.core.codec.Codec;
import dev.weir.type.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * An exactly-once sink that keeps its elements in memory, where they outlive runs and crashes. It holds the engine to
 * its side of the contract: a delivery that skips a number, or differs when it comes again, fails the run with an {@link
 * AssertionError} as the cause. Any thread may call it.
 */
public final class MemorySink<T> implements Sink<T> {
    private static final long MORE = 1;
    private static final long END = 0;

    private final String destination;
    private final DataType<T> type;

    /** The units that have arrived, by delivery. Only the last delivery can be incomplete. */
    private final List<List<byte[]>> deliveries = new ArrayList<>();

    private long operations;
    private long failAt = -1;

    public MemorySink(String destination, DataType<T> type) {
        this.destination = destination;
        this.type = type;
    }

    /** What has arrived so far, in order. */
    public synchronized List<T> elements() {
        Codec<T> codec = Codec.of(type);
        List<T> elements = new ArrayList<>();
        for (List<byte[]> delivery : deliveries) {
            for (byte[] unit : delivery) {
                for (ByteReader in = new ByteReader(unit); in.readSignedVarLong() == MORE; ) {
                    elements.add(codec.read(in));
                }
            }
        }
        return elements;
    }

    public DataType<T> type() {
        return type;
    }

    /** How many operations were begun: one to write each unit, and one to acknowledge each delivery. */
    public synchronized long operations() {
        return operations;
    }

    /** Cuts a delivery off at that operation, counted from zero. What was written before it stays. */
    public synchronized void failAt(long operation) {
        failAt = operation;
    }

    @Override
    public String destination() {
        return destination;
    }

    @Override
    public Preparer<T> preparer(DataType<T> elementType) {
        return new Encoder<>(Codec.of(type));
    }

    @Override
    public synchronized SinkWriter open(Optional<SinkHistory> history) throws IOException {
        if (history.isEmpty() && !deliveries.isEmpty()) {
            throw new IOException("it holds output that this state folder does not know of");
        }
        if (history.isPresent() && history.get().startingOver()) {
            deliveries.clear();
        }
        return this::deliver;
    }

    private synchronized void deliver(Delivery delivery) throws IOException {
        long sequence = delivery.marker().sequence();
        if (sequence == deliveries.size() + 1) {
            deliveries.add(new ArrayList<>());
        } else if (sequence != deliveries.size()) {
            throw new AssertionError("Delivery " + sequence + " came after delivery " + deliveries.size() + ".");
        }
        List<byte[]> arrived = deliveries.get(deliveries.size() - 1);
        List<byte[]> units = delivery.units();
        if (!Arrays.deepEquals(
                arrived.toArray(), units.stream().limit(arrived.size()).toArray())) {
            throw new AssertionError("Delivery " + sequence + " came again with other contents.");
        }
        for (byte[] unit : units.subList(arrived.size(), units.size())) {
            operate();
            arrived.add(unit);
        }
        operate();
    }

    private void operate() throws IOException {
        if (operations++ == failAt) {
            throw new CutOff();
        }
    }

    /** The fault that {@link #failAt} plans. */
    public static final class CutOff extends IOException {
        CutOff() {
            super("the delivery was cut off, as planned");
        }
    }

    private static final class Encoder<T> implements Preparer<T> {
        private final Codec<T> codec;
        private final ByteWriter unit = new ByteWriter(64);

        Encoder(Codec<T> codec) {
            this.codec = codec;
        }

        @Override
        public void add(T element) {
            int before = unit.size();
            try {
                unit.writeSignedVarLong(MORE);
                codec.write(element, unit);
            } catch (RuntimeException refusal) {
                unit.truncate(before);
                throw refusal;
            }
        }

        @Override
        public byte[] take() {
            if (unit.size() > 0) {
                unit.writeSignedVarLong(END);
            }
            byte[] bytes = unit.toByteArray();
            unit.truncate(0);
            return bytes;
        }
    }
}
