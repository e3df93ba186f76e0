package dev.weir.kafka;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Copies committed offsets to a consumer group, one request at a time. A failure costs only the lag tools' accuracy. */
final class GroupMirror {
    private final Admin admin;
    private final Subscription what;
    private final Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
    private boolean sending;
    private boolean changed;
    private boolean warned;

    GroupMirror(Admin admin, Subscription what) {
        this.admin = admin;
        this.what = what;
    }

    synchronized void update(Map<String, Position> positions) {
        if (what.group() != null && !positions.isEmpty()) {
            positions.forEach(
                    (split, position) -> offsets.put(what.partitionOf(split), new OffsetAndMetadata(position.next())));
            changed = true;
            sendIfDue();
        }
    }

    /** Gives the last offsets a moment to arrive. */
    synchronized void drain(Duration limit) {
        long deadline = System.nanoTime() + limit.toNanos();
        try {
            while (sending && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        warned = true;
    }

    private void sendIfDue() {
        if (changed && !sending) {
            changed = false;
            sending = true;
            var unused = admin.alterConsumerGroupOffsets(what.group(), Map.copyOf(offsets))
                    .all()
                    .whenComplete((done, failure) -> sent(failure));
        }
    }

    private synchronized void sent(@Nullable Throwable failure) {
        if (failure != null && !warned) {
            warned = true;
            System.getLogger("dev.weir")
                    .log(
                            System.Logger.Level.WARNING,
                            "Offsets were not copied to the consumer group '" + what.group()
                                    + "', so its lag is out of date: "
                                    + Failures.describe(what.kafka(), new KafkaException(failure)));
        }
        sending = false;
        sendIfDue();
        notifyAll();
    }
}
