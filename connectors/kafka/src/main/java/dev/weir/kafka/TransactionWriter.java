package dev.weir.kafka;

import dev.weir.connector.Delivery;
import dev.weir.connector.SinkHistory;
import dev.weir.connector.SinkWriter;
import dev.weir.error.WeirException;
import dev.weir.spi.Fingerprint;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/**
 * Makes each delivery one transaction, which also writes its {@link Fingerprint}.
 *
 * <p>Every failure is met in the same way: the producer is replaced. Starting the new one makes the broker finish or
 * abort the old one's transaction and fences the old one out. The fingerprint in the marker topic then says whether the
 * delivery arrived, and cannot change again unless this producer is fenced out in turn.
 */
final class TransactionWriter implements SinkWriter {
    private final Target target;
    private final MarkerTopic markers;
    private @Nullable KafkaProducer<byte[], byte[]> producer;

    /** The last delivery that is known to have arrived. */
    private Fingerprint arrived;

    TransactionWriter(Target target, Optional<SinkHistory> history) {
        this.target = target;
        this.markers = new MarkerTopic(target);
        Optional<SinkHistory> resumed = history.filter(known -> !known.startingOver());
        this.arrived = resumed.map(known -> MarkerTopic.decode(known.receipt())).orElse(Fingerprint.NONE);
        TopicCheck.prepare(target);
        connect(resumed.stream()
                .flatMap(known -> known.unconfirmed().stream())
                .map(Fingerprint::of)
                .toList());
    }

    @Override
    public void deliver(Delivery delivery) throws IOException {
        Fingerprint fingerprint = Fingerprint.of(delivery);
        Refusals refusals = new Refusals();
        try {
            KafkaProducer<byte[], byte[]> current = producer == null ? connect(List.of(fingerprint)) : producer;
            if (fingerprint.sequence() > arrived.sequence()) {
                current.beginTransaction();
                Unit.forEach(delivery.units(), target.topic(), record -> {
                    var unused = current.send(record, refusals.next());
                });
                var unused = current.send(markers.recordOf(fingerprint));
                current.commitTransaction();
                arrived = fingerprint;
            }
        } catch (KafkaException | IllegalStateException e) {
            giveUp(e);
            refusals.throwIfAny(delivery, target.topic());
            throw Failures.outageOrThrow(target.kafka(), e);
        }
    }

    @Override
    public byte[] receipt() {
        return MarkerTopic.encode(arrived);
    }

    @Override
    public void close() {
        if (producer != null) {
            producer.close(Duration.ZERO);
            producer = null;
        }
    }

    /** @param inDoubt the deliveries that may have arrived, besides those known to have */
    private KafkaProducer<byte[], byte[]> connect(List<Fingerprint> inDoubt) {
        // A first look, so that a process that has no right to write does not fence out the one that has. A transaction
        // that was acknowledged may not show yet, so a marker that is merely behind proves nothing.
        Fingerprint early = markers.read();
        boolean isBehind = early.sequence() < arrived.sequence()
                && (early.equals(Fingerprint.NONE) || early.history().equals(arrived.history()));
        if (!isBehind) {
            requireKnown(early, inDoubt);
        }
        KafkaProducer<byte[], byte[]> fresh = Clients.producer(target.kafka(), target.id());
        try {
            fresh.initTransactions();
            arrived = requireKnown(markers.read(), inDoubt);
        } catch (RuntimeException e) {
            fresh.close(Duration.ZERO);
            throw e;
        }
        producer = fresh;
        return fresh;
    }

    private Fingerprint requireKnown(Fingerprint found, List<Fingerprint> inDoubt) {
        if (found.equals(arrived) || inDoubt.contains(found)) {
            return found;
        }
        throw new WeirException("This state does not match what '" + target.writer() + "' has written to the topic '"
                + target.topic() + "': " + mismatch(found)
                + " Use the state folder that wrote there last. To write from"
                + " this one all the same, which may repeat records, give the sink another writer name.");
    }

    private String mismatch(Fingerprint found) {
        if (found.equals(Fingerprint.NONE)) {
            return "its marker in '" + target.id() + "' is gone, or this is another cluster.";
        } else if (!found.history().equals(arrived.history())) {
            return "that came from another state, such as one that was lost or discarded with --fresh,"
                    + " or a second process has taken over.";
        }
        return "Kafka has its delivery " + found.sequence() + ", and this state knows of " + arrived.sequence()
                + ". Either was restored from a copy, or a second process has taken over.";
    }

    /** Aborts if the broker is there to hear it, since an open transaction holds up the topic's readers. */
    private void giveUp(RuntimeException failure) {
        try {
            if (producer != null && !Failures.isTemporary(failure)) {
                producer.abortTransaction();
            }
        } catch (KafkaException | IllegalStateException e) {
            // The next producer, or the transaction's time-out, aborts it.
        } finally {
            close();
        }
    }
}
