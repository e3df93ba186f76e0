package dev.weir.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Dataflow;
import dev.weir.Options;
import dev.weir.broker.LocalBroker;
import dev.weir.engine.Weir;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.kafka.Format;
import dev.weir.kafka.Kafka;
import dev.weir.kafka.KafkaSink;
import dev.weir.kafka.KafkaSource;
import dev.weir.state.ValueState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** From Kafka through state in PostgreSQL to Kafka, while each of the three processes is killed. */
@Timeout(240)
class KafkaToDatabaseTest {
    private static final int KEYS = 50;
    private static final int EVENTS_A_ROUND = 5000;

    private enum Victim {
        JOB,
        BROKER,
        DATABASE
    }

    /** The job's process. It takes the brokers, the database and the state folder. */
    static final class Main {
        private Main() {}

        public static void main(String[] args) throws InterruptedException {
            Kafka kafka = Kafka.at(args[0]).with("request.timeout.ms", "5000");
            Database db = Database.at(args[1]);
            Dataflow tally = (p, params) -> p.read("in", KafkaSource.values(kafka, "in", Format.text()))
                    .keyBy((String key) -> key)
                    .process("tally", () -> new Tally(db))
                    .writeTo("out", KafkaSink.to(kafka, "out", "tally", Format.text()));
            Weir.run(tally, Options.stateIn(Path.of(args[2])).commitEvery(Duration.ofMillis(20)));
        }
    }

    static final class Tally extends StatefulFunction<String, String, String> {
        private final ValueState<Long> count;

        Tally(Database db) {
            count = external(db.table("tally").createIfMissing(), Long.class);
        }

        @Override
        protected void onEvent(String key, String event, Output<String> out) {
            long next = count.getOrDefault(0L) + 1;
            count.set(next);
            out.emit(key + "=" + next);
        }
    }

    private final Random random = new Random(1);
    private final Map<String, Long> counts = new HashMap<>();
    private final List<String> expected = new ArrayList<>();
    private final List<String> received = new ArrayList<>();

    @TempDir
    Path folder;

    @Test
    void everyEventCountsOnce() throws Exception {
        List<Victim> victims = new ArrayList<>(List.of(Victim.JOB, Victim.JOB, Victim.BROKER, Victim.DATABASE));
        Collections.shuffle(victims, random);
        try (PostgresServer postgres = new PostgresServer();
                LocalBroker broker = LocalBroker.start(folder.resolve("broker"), LocalBroker.QUICK_START);
                KafkaConsumer<String, String> output = consumer(broker)) {
            broker.create(new NewTopic("in", 3, (short) 1));
            broker.create(new NewTopic("out", 1, (short) 1));
            output.assign(List.of(new TopicPartition("out", 0)));
            Process job = startJob(broker, postgres);
            try {
                for (Victim victim : victims) {
                    // Once the job has caught up it is sure to be running, and the kill meets the next round in flight.
                    produceRound(broker);
                    catchUp(output, job);
                    produceRound(broker);
                    Thread.sleep(random.nextInt(60));
                    switch (victim) {
                        case JOB -> {
                            job.destroyForcibly().waitFor();
                            job = startJob(broker, postgres);
                        }
                        case BROKER -> {
                            broker.kill();
                            broker.restart();
                        }
                        case DATABASE -> {
                            postgres.kill();
                            postgres.start();
                        }
                    }
                }
                produceRound(broker);
                catchUp(output, job);
                assertThat(received.stream().sorted().toList())
                        .isEqualTo(expected.stream().sorted().toList());
                while (!table(postgres).equals(counts)) {
                    Thread.sleep(50);
                }
            } finally {
                job.destroyForcibly().waitFor();
            }
        }
    }

    private Process startJob(LocalBroker broker, PostgresServer postgres) throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        broker.servers(),
                        postgres.url(),
                        folder.resolve("state").toString())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("job.log").toFile())
                .start();
    }

    private void produceRound(LocalBroker broker) {
        Map<String, Object> settings = Map.of("bootstrap.servers", broker.servers());
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            for (int event = 0; event < EVENTS_A_ROUND; event++) {
                String key = "k" + random.nextInt(KEYS);
                expected.add(key + "=" + counts.merge(key, 1L, Long::sum));
                var unused = producer.send(new ProducerRecord<>("in", key, key));
            }
        }
    }

    private void catchUp(KafkaConsumer<String, String> output, Process job) throws IOException {
        while (received.size() < expected.size()) {
            assertThat(job.isAlive())
                    .as("%s", Files.readString(folder.resolve("job.log")))
                    .isTrue();
            output.poll(Duration.ofMillis(100)).forEach(record -> received.add(record.value()));
        }
    }

    private static KafkaConsumer<String, String> consumer(LocalBroker broker) {
        Map<String, Object> settings = Map.of(
                "bootstrap.servers",
                broker.servers(),
                "isolation.level",
                "read_committed",
                "auto.offset.reset",
                "earliest");
        return new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
    }

    private static Map<String, Long> table(PostgresServer postgres) throws SQLException {
        Map<String, Long> table = new HashMap<>();
        try (Connection connection = DriverManager.getConnection(postgres.url());
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("SELECT key, value FROM tally")) {
            while (rows.next()) {
                table.put(rows.getString(1), rows.getLong(2));
            }
        }
        return table;
    }
}
