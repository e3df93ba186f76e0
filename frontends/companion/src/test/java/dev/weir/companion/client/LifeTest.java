package dev.weir.companion.client;

import static dev.weir.companion.client.Probes.COUNTS;
import static dev.weir.companion.client.Probes.batch;
import static dev.weir.companion.client.Probes.rowsOf;
import static dev.weir.companion.client.Probes.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.weir.companion.protocol.CompanionGrpc;
import dev.weir.companion.protocol.CompanionProto;
import dev.weir.companion.protocol.OpenRequest;
import dev.weir.companion.wire.Handshake;
import dev.weir.error.PipelineException;
import dev.weir.flow.batch.Batch;
import dev.weir.flow.batch.BatchProcessor;
import dev.weir.flow.batch.Signature;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.MetadataUtils;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How companions start, fail and end. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LifeTest {
    @TempDir
    Path folder;

    private Signature signature(String id) {
        return Probes.signature(id, folder.resolve("mark"));
    }

    @Test
    void eachWorkerHasOneProcessForAllComputationsAndItEndsWithTheLast() throws Exception {
        Companion companion = Probes.companion(Probes.PYTHON);
        List<Long> pids;
        try (BatchProcessor first = companion.connect(signature("probe"));
                BatchProcessor second = companion.connect(signature("probe"));
                BatchProcessor twin = companion.connect(signature("twin"))) {
            pids = List.of(pidOf(first, "probe"), pidOf(second, "probe"));
            assertThat(pids).doesNotHaveDuplicates().startsWith(pidOf(twin, "twin"));
        }
        assertThat(pids).noneMatch(LifeTest::isRunning);
        assertThat(Thread.getAllStackTraces().keySet())
                .as("a cluster closes the job's class loader next")
                .extracting(Thread::getName)
                .doesNotContain(Connection.THREAD);
    }

    @Test
    void aCopyThatAClusterHasShippedStartsItsOwnProcess() throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(Probes.companion(Probes.PYTHON));
        Companion copy = (Companion) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();

        try (BatchProcessor processor = copy.connect(signature("probe"))) {
            assertThat(isRunning(pidOf(processor, "probe"))).isTrue();
        }
    }

    private long pidOf(BatchProcessor processor, String id) throws Exception {
        Batch batch = batch(signature(id), text("pid"));
        processor.process(batch);
        return (Long) rowsOf(batch).get(1).get("signed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"die once", "hang once"})
    void aBatchIsRedoneByANewProcess(String order) throws Exception {
        Duration timeout = Duration.ofSeconds(order.equals("hang once") ? 3 : 60);
        try (BatchProcessor processor = Probes.companion(Probes.PYTHON, timeout).connect(signature("probe"))) {
            long first = pidOf(processor, "probe");
            Batch batch = batch(signature("probe"), text("before"), text(order));
            processor.process(batch);

            assertThat(rowsOf(batch)).containsExactly(text("before"), text(order));
            assertThat(batch.state(0, 0)).isEqualTo(COUNTS.rowType().row(12L));
            assertThat(isRunning(first)).isFalse();
        }
    }

    @Test
    void aBatchThatKillsEveryProcessIsGivenUp() throws Exception {
        try (BatchProcessor processor = Probes.companion(Probes.PYTHON).connect(signature("probe"))) {
            assertThatIOException()
                    .isThrownBy(() -> processor.process(batch(signature("probe"), text("die"))))
                    .withMessageStartingWith(
                            "The companion 'probe' has ended with status 7. It is given up after 2 restarts");
        }
    }

    @Test
    void whatKeepsItFromServingIsSaidAtOnce() throws Exception {
        Files.writeString(folder.resolve("broken.py"), "limit = 1 / 0\n");
        Path bare = Files.writeString(folder.resolve("bare"), "#!/bin/sh\nexec " + Probes.interpreter() + " -S \"$@\"");
        assertThat(bare.toFile().setExecutable(true)).isTrue();

        assertRefused(new PythonProgram(bare.toString(), "probe", List.of()), "probe", "pip install grpcio protobuf");
        assertRefused(new PythonProgram(folder + "/absent", "probe", List.of()), "probe", "cannot be started");
        assertRefused(Probes.python("absent"), "probe", "There is no Python module 'absent'");
        assertRefused(Probes.python(folder + "/broken.py"), "probe", "limit = 1 / 0");
        assertRefused(Probes.java("Absent"), "probe", "The classpath has no class Absent");
        assertRefused(Probes.java(Engine.class.getName()), "probe", "ArrayIndexOutOfBoundsException");
        assertRefused(Probes.PYTHON, "other", "no computation 'other', only ['probe', 'twin']");
    }

    private void assertRefused(Program program, String id, String message) {
        assertThatExceptionOfType(PipelineException.class)
                .isThrownBy(() -> Probes.companion(program).connect(signature(id)))
                .withMessageContaining(message);
    }

    static Stream<Program> programs() {
        return Stream.of(Probes.PYTHON, Probes.JAVA);
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("programs")
    void itAnswersOnlyToTheSecretAndEndsWithItsInput(Program program) throws Exception {
        ProcessBuilder command = program.command().redirectErrorStream(true);
        byte[] protocol = CompanionProto.getDescriptor().toProto().toByteArray();
        command.environment()
                .putAll(Map.of(
                        Handshake.MODE_VARIABLE,
                        Handshake.MODE,
                        Handshake.SECRET_VARIABLE,
                        "right",
                        Handshake.PROTOCOL_VARIABLE,
                        Base64.getEncoder().encodeToString(protocol)));
        Process process = command.start();
        int port = new Console(process).port.get().orElseThrow();
        ManagedChannel channel = Grpc.newChannelBuilderForAddress(
                        Handshake.HOST, port, InsecureChannelCredentials.create())
                .build();
        try {
            Metadata wrong = new Metadata();
            wrong.put(Handshake.SECRET_HEADER, "wrong");
            for (Metadata headers : List.of(new Metadata(), wrong)) {
                assertThatExceptionOfType(StatusRuntimeException.class)
                        .isThrownBy(() -> CompanionGrpc.newBlockingStub(channel)
                                .withInterceptors(MetadataUtils.newAttachHeadersInterceptor(headers))
                                .open(OpenRequest.getDefaultInstance()))
                        .withMessageStartingWith("UNAUTHENTICATED");
            }
        } finally {
            channel.shutdownNow();
            process.getOutputStream().close();
        }
        process.waitFor();
    }

    /** An engine whose companion gets stuck. */
    public static final class Engine {
        private Engine() {}

        public static void main(String[] args) throws Exception {
            Signature signature = Probes.signature("probe", Path.of(args[0]));
            Probes.companion(Probes.PYTHON).connect(signature).process(batch(signature, text("spin")));
        }
    }

    @Test
    void evenAStuckCompanionAndItsChildrenEndWhenTheEngineIsKilled() throws Exception {
        Path mark = folder.resolve("mark");
        ProcessBuilder command = Probes.java(Engine.class.getName()).command();
        command.command().add(mark.toString());
        Process engine = command.start();
        while (engine.isAlive() && !Files.exists(mark)) {
            LockSupport.parkNanos(10_000_000);
        }
        List<ProcessHandle> family = engine.descendants().toList();
        engine.toHandle().destroyForcibly();

        assertThat(family).as("the companion, its watcher and its child").hasSize(3);
        while (family.stream().anyMatch(member -> isRunning(member.pid()))) {
            LockSupport.parkNanos(10_000_000);
        }
    }

    /** An orphan that no one has reaped still has its id, but no command. */
    private static boolean isRunning(long pid) {
        return ProcessHandle.of(pid).flatMap(handle -> handle.info().command()).isPresent();
    }
}
