package dev.weir.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.Dataflow;
import dev.weir.Job;
import dev.weir.OnError;
import dev.weir.Options;
import dev.weir.Start;
import dev.weir.connector.Delivery;
import dev.weir.connector.Marker;
import dev.weir.connector.OutageException;
import dev.weir.connector.Preparer;
import dev.weir.connector.SinkHistory;
import dev.weir.connector.SinkWriter;
import dev.weir.engine.Weir;
import dev.weir.spi.Fingerprint;
import dev.weir.type.DataType;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class KafkaSinkTest extends BrokerFixture {
    private final UUID history = UUID.randomUUID();

    @Test
    void writesKeysTimestampsHeadersAndTombstones() throws Exception {
        String topic = topic(1);
        KafkaSink<String> sink = KafkaSink.to(
                        kafka, topic, "w", (String word) -> word.equals("gone") ? null : word, Format.text())
                .withKey(String::length, Format.json(DataType.INT))
                .withTimestamp(word -> Instant.ofEpochMilli(word.length()))
                .withHeaders(word -> List.of(Header.of("word", word)));

        Weir.run(writing(sink, "one", "gone"), options());

        assertThat(consume(topic, 2)).containsExactly("one", null);
        assertThat(readAll(KafkaSource.records(kafka, topic, Format.text(), Format.text())))
                .usingRecursiveFieldByFieldElementComparator()
                .containsExactlyInAnyOrder(
                        new KafkaRecord<>("3", "one", 3, List.of(Header.of("word", "one")), 0, 0),
                        new KafkaRecord<>("4", null, 4, List.of(Header.of("word", "gone")), 0, 1));
    }

    @Test
    void aDeliveryWhoseTransactionTimedOutIsMadeAgain() throws Exception {
        String topic = topic(1);
        KafkaSink<String> sink = sink(kafka, topic);
        Delivery owed = delivery(sink, 1, "x");
        byte[] receipt;
        try (SinkWriter writer = sink.open(Optional.empty())) {
            receipt = writer.receipt();
        }
        var crashed = Clients.producer(kafka.with("transaction.timeout.ms", "3000"), "weir.w." + topic);
        crashed.initTransactions();
        crashed.beginTransaction();
        Unit.forEach(owed.units(), topic, record -> Clients.await(crashed.send(record)));
        crashed.send(new MarkerTopic(new Target(kafka, topic, "w")).recordOf(Fingerprint.of(owed)))
                .get();
        crashed.close(Duration.ZERO);
        assertThat(consume(topic, 0)).as("once the transaction is over").isEmpty();

        for (int restart = 0; restart < 2; restart++) {
            try (SinkWriter writer = sink.open(Optional.of(new SinkHistory(receipt, List.of(owed), false)))) {
                writer.deliver(owed);
            }
            assertThat(consume(topic, 1)).containsExactly("x");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"LOSE_REQUEST", "LOSE_ANSWER"})
    void anUnansweredCommitIsLookedUp(Relay.Commits fate) throws Exception {
        String topic = topic(1);
        KafkaSink<String> sink = sink(kafka.with("max.block.ms", "5000"), topic);
        Delivery delivery = delivery(sink, 1, "x");
        try (SinkWriter writer = sink.open(Optional.empty())) {
            relay.lost.set(0);
            relay.commits = fate;
            assertThatThrownBy(() -> writer.deliver(delivery)).isInstanceOf(OutageException.class);
            assertThat(relay.lost).hasPositiveValue();
            writer.deliver(delivery);
            writer.deliver(delivery(sink, 2, "y"));
        }
        assertThat(consume(topic, 2)).containsExactly("x", "y");
    }

    @Test
    void aWriterThatWasTakenOverStopsAndLeavesItsSuccessorAlone() throws Exception {
        String topic = topic(1);
        KafkaSink<String> sink = sink(kafka, topic);
        try (SinkWriter stale = sink.open(Optional.empty());
                SinkWriter successor = sink.open(Optional.of(new SinkHistory(stale.receipt(), List.of(), false)))) {
            successor.deliver(delivery(sink, 1, "a"));
            assertThat(consume("weir.w." + topic, 1)).hasSize(1);

            Delivery rival = delivery(sink, 1, "rival");
            assertThatThrownBy(() -> stale.deliver(rival)).isInstanceOf(OutageException.class);
            assertThatThrownBy(() -> stale.deliver(rival)).hasMessageContaining("a second process has taken over");
            successor.deliver(delivery(sink, 2, "b"));
        }
        assertThat(consume(topic, 2)).containsExactly("a", "b");
    }

    @Test
    void refusesAStateThatDoesNotMatchTheMarker() throws Exception {
        String topic = topic(1);
        Dataflow flow = writing(sink(kafka, topic), "x");
        Weir.run(flow, options());

        for (Options other : List.of(options().start(Start.FRESH), Options.stateIn(folder.resolve("new")))) {
            assertThatThrownBy(() -> Weir.run(flow, other))
                    .hasMessageContainingAll("another state", "another writer name");
        }
        assertThat(consume(topic, 1)).containsExactly("x");
    }

    @Test
    void anOversizedRecordIsCaughtBeforeItsCommit() throws Exception {
        String topic = topic(1, Map.of("max.message.bytes", "1000"));
        String largest = "x".repeat(880);
        assertThatThrownBy(() -> Weir.run(writing(sink(kafka, topic), "a"), options()))
                .hasMessageContaining("max.request.size to 1000");

        Dataflow flow = writing(sink(kafka.with("max.request.size", "1000"), topic), "a", largest, largest + "x", "b");
        assertThatThrownBy(() -> Weir.run(flow, options())).hasMessageContaining("1001 bytes is too large");
        assertThat(Weir.run(flow, options().onError(OnError.SET_ASIDE)).setAside())
                .isOne();
        assertThat(consume(topic, 3)).containsExactly("a", largest, "b");
    }

    @Test
    void aRecordThatTheBrokerRefusesCanBeSetAside() throws Exception {
        String topic = topic(1, Map.of("cleanup.policy", "compact"));
        KafkaSink<String> sink =
                sink(kafka, topic).withKey(word -> word.equals("keyless") ? null : word, Format.text());
        Dataflow flow = writing(sink, "a", "keyless", "b");

        assertThatThrownBy(() -> Weir.run(flow, options())).hasMessageContainingAll("no key", "--on-error set-aside");
        Weir.run(flow, options().onError(OnError.SET_ASIDE));

        assertThat(consume(topic, 2)).containsExactly("a", "b");
    }

    @Test
    void aJobOutlastsTheBrokerAndItsTransactionTimeOut() throws Exception {
        String in = topic(1);
        String out = topic(1);
        Kafka impatient = kafka.with("request.timeout.ms", "2000").with("transaction.timeout.ms", "3000");
        CountDownLatch reached = new CountDownLatch(1);
        CountDownLatch killed = new CountDownLatch(1);
        Dataflow copy = (p, params) -> p.read("in", KafkaSource.values(impatient, in, Format.text()))
                .map((String word) -> {
                    reached.countDown();
                    killed.await();
                    return word;
                })
                .writeTo("out", sink(impatient, out));
        produce(in, 0, "a", "b");

        try (Job job = Weir.start(copy, options())) {
            reached.await();
            relay.down = true;
            killed.countDown();
            await(() -> job.summary()
                    .outage()
                    .filter(text -> text.contains("Sink 'out'"))
                    .isPresent());
            relay.down = false;
            produce(in, 0, "c");
            assertThat(consume(out, 3)).containsExactly("a", "b", "c");
            await(() -> job.summary().outage().isEmpty());
        } finally {
            relay.down = false;
        }
    }

    private static KafkaSink<String> sink(Kafka cluster, String topic) {
        return KafkaSink.to(cluster, topic, "w", Format.text());
    }

    private static Dataflow writing(KafkaSink<String> sink, String... words) {
        return (p, params) -> p.of("words", List.of(words)).as(String.class).writeTo("out", sink);
    }

    private Delivery delivery(KafkaSink<String> sink, long sequence, String word) throws Exception {
        Preparer<String> preparer = sink.preparer(DataType.STRING);
        preparer.add(word);
        return new Delivery(new Marker(history, 1, sequence), List.of(preparer.take()));
    }
}
