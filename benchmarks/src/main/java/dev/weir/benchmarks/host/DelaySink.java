package dev.weir.benchmarks.host;

import dev.weir.connector.Delivery;
import dev.weir.connector.Preparer;
import dev.weir.connector.Sink;
import dev.weir.connector.SinkHistory;
import dev.weir.connector.SinkWriter;
import dev.weir.type.DataType;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;

/** Takes the numbers of a {@link PacedSource}, and counts how long after it happened each was delivered. */
final class DelaySink implements Sink<Long> {
    private static final long BUCKET_NANOS = 100_000;

    private final PacedSource source;
    private final long firstTimed;
    private long[] buckets = new long[0];

    DelaySink(PacedSource source, long firstTimed) {
        this.source = source;
        this.firstTimed = firstTimed;
    }

    @Override
    public String destination() {
        return "histogram";
    }

    @Override
    public Preparer<Long> preparer(DataType<Long> type) {
        return new Preparer<>() {
            private ByteBuffer unit = ByteBuffer.allocate(1 << 16);

            @Override
            public void add(Long event) {
                if (!unit.hasRemaining()) {
                    unit = ByteBuffer.allocate(2 * unit.capacity()).put(unit.flip());
                }
                unit.putLong(event);
            }

            @Override
            public byte[] take() {
                byte[] bytes = Arrays.copyOf(unit.array(), unit.position());
                unit.clear();
                return bytes;
            }
        };
    }

    @Override
    public SinkWriter open(Optional<SinkHistory> history) {
        return this::deliver;
    }

    private void deliver(Delivery delivery) {
        long now = System.nanoTime();
        for (byte[] unit : delivery.units()) {
            for (ByteBuffer events = ByteBuffer.wrap(unit); events.hasRemaining(); ) {
                long event = events.getLong();
                if (event >= firstTimed) {
                    count((int) ((now - source.nanosOf(event)) / BUCKET_NANOS));
                }
            }
        }
    }

    private void count(int bucket) {
        if (bucket >= buckets.length) {
            buckets = Arrays.copyOf(buckets, 2 * bucket + 1);
        }
        buckets[bucket]++;
    }

    long timed() {
        return Arrays.stream(buckets).sum();
    }

    /** The delay that this share of the timed events stayed within. */
    double millisOf(double share) {
        long wanted = (long) Math.ceil(share * timed());
        int bucket = 0;
        for (long seen = 0; seen < wanted; bucket++) {
            seen += buckets[bucket];
        }
        return bucket * BUCKET_NANOS / 1e6;
    }
}
