package dev.weir.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.weir.Dataflow;
import dev.weir.Job;
import dev.weir.OnError;
import dev.weir.Summary;
import dev.weir.engine.Weir;
import dev.weir.error.RecordException;
import dev.weir.error.WeirException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresTest extends DatabaseSuite {
    private static PostgresServer server;

    record Payment(BigDecimal amount, String code, int count, Instant time) {}

    @BeforeAll
    static void startServer() throws IOException {
        server = new PostgresServer();
    }

    @AfterAll
    static void stopServer() throws IOException {
        server.close();
    }

    @BeforeEach
    void emptyDatabase() {
        sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
    }

    @Override
    String url() {
        return server.url();
    }

    @Test
    void aKilledDatabaseOnlySlowsTheJob() throws Exception {
        try (Job job = Weir.start(Counting.ofMany(database()), options().commitEvery(Duration.ofMillis(1)))) {
            await(() -> counted() > 0);
            server.kill();
            await(() -> job.summary().outage().isPresent() || job.summary().status() != Summary.Status.RUNNING);
            server.start();
            assertThat(job.await().outage()).isEmpty();
        }
        assertEachWordCountedOnce();
    }

    /** A cached key meets the outage when it is delivered, and a new one when it is loaded. */
    @ParameterizedTest
    @CsvSource({"a, Sink", "b, Step"})
    void closeDoesNotWaitOutAnOutage(String word, String who) throws Exception {
        Job job = Weir.start(counting(), options().onError(OnError.SET_ASIDE));
        try (job) {
            script.add("a");
            awaitRows("a 1");
            server.kill();
            script.add(word);
            await(() -> job.summary().outage().isPresent());
        } finally {
            server.start();
        }
        assertThat(job.summary().status()).isEqualTo(Summary.Status.STOPPED);
        assertThat(job.summary().outage().orElseThrow()).startsWith(who).doesNotContain(PostgresServer.PASSWORD);

        runToEnd(counting(), options());
        assertThat(counted()).isEqualTo(2);
    }

    @Test
    void connectionsDroppedDuringALoadABatchAndItsCommitApplyEachRowOnce() throws Exception {
        try (Cutter cutter = new Cutter(server.port())) {
            Database relayed = Database.at(url().replace(":" + server.port(), ":" + cutter.port()));
            try (Job job = Weir.start(Counting.of(script, Counting.tableIn(relayed)), options())) {
                cutter.cuts.addAll(List.of("unnest", "INSERT INTO", "COMMIT\0"));
                script.add("a", "a", "b").ended = true;
                job.await();
            }
            assertThat(cutter.cuts).isEmpty();
        }
        assertThat(rows()).containsExactly("a 2", "b 1");
    }

    @ParameterizedTest
    @CsvSource({
        "1.005, ab, 1, 0, amount",
        "1000, ab, 1, 0, amount",
        "1, abc, 1, 0, code",
        "1, ab, 40000, 0, count",
        "1, ab, 1, 1000, time"
    })
    void aValueThatItsColumnWouldAlterIsCaughtBeforeItsCommit(
            BigDecimal amount, String code, int count, int nanos, String column) throws Exception {
        sql("CREATE TABLE payments (amount numeric(5, 2), code varchar(2), count smallint, time timestamptz(3))");
        Payment good = new Payment(new BigDecimal("999.9900"), "é😀", 1, Instant.ofEpochMilli(1));
        Payment bad = new Payment(amount, code, count, Instant.ofEpochSecond(0, nanos));
        Dataflow paying = (p, params) -> p.of("payments", List.of(good, bad))
                .as(Payment.class)
                .writeTo("paid", database().table("payments").append(Payment.class));

        assertThatThrownBy(() -> Weir.run(paying, options()))
                .isInstanceOf(RecordException.class)
                .hasMessageContaining("does not fit the column " + column);

        assertThat(Weir.run(paying, options().onError(OnError.SET_ASIDE)).setAside())
                .isEqualTo(1);
        assertThat(sql("SELECT amount FROM payments")).containsExactly("999.99");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "word char(5) PRIMARY KEY, n bigint",
                "word text COLLATE loose PRIMARY KEY, n bigint",
                "word text, n bigint PRIMARY KEY"
            })
    void theStatementInARefusalMendsTheKey(String columns) throws Exception {
        sql("CREATE COLLATION loose (provider = icu, locale = 'und-u-ks-level2', deterministic = false)");
        sql("CREATE TABLE counts (" + columns + ")");

        sql(catchThrowable(() -> Weir.start(counting(), options())).getMessage().split("run: ", 2)[1]);

        runToEnd(counting(), options(), "a", "A", "a ");
        assertThat(rows()).hasSize(3);
    }

    @Test
    void passwordsAppearNowhere() throws Exception {
        String secret = PostgresServer.PASSWORD;
        for (String wrong : List.of(
                url() + "x",
                url() + "%zz",
                "jdbc:postgresql://weir:" + secret + "@127.0.0.1/postgres",
                "postgres://weir:" + secret + "@127.0.0.1")) {
            Throwable refusal = catchThrowable(
                    () -> Weir.start(Counting.of(script, Counting.tableIn(Database.at(wrong))), options()));
            assertThat(refusal).isInstanceOf(WeirException.class);
            assertThat(Stream.iterate(refusal, Objects::nonNull, Throwable::getCause))
                    .noneMatch(cause -> cause.toString().contains(secret));
        }
        runToEnd(counting(), options(), "a");
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file, StandardCharsets.ISO_8859_1)).doesNotContain(secret);
            }
        }
    }
}
