package dev.weir.benchmarks.weir;

import dev.weir.benchmarks.corners.Corner;
import dev.weir.benchmarks.corners.CornersTrial;
import dev.weir.benchmarks.corners.Cost;
import dev.weir.benchmarks.corners.Feature;
import dev.weir.benchmarks.trial.Runner;
import dev.weir.companion.client.Companion;
import dev.weir.companion.client.PythonProgram;
import dev.weir.flow.batch.BatchProcessor;
import dev.weir.flow.batch.Signature;
import dev.weir.flow.model.FlowSpec;
import dev.weir.type.DataType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The corners of the functions in {@code corners.py}. Python takes longer to start than these jobs do to run, so
 * they share companions, and only the tiny ones start their own.
 */
public final class PythonCorners extends CornersTrial<FlowJob.Steps> implements AutoCloseable {
    private static final int SLOWDOWN = 5;
    private static final Signature IDLE = idle();

    private final PythonProgram program;

    /** A companion knows one signature for each computation, and so serves one type of key. */
    private final Map<DataType<?>, Companion> byKeyType = new HashMap<>();

    private final List<BatchProcessor> holds = new ArrayList<>();

    public PythonCorners() {
        this(PythonTrial.interpreter());
    }

    PythonCorners(String interpreter) {
        program = new PythonProgram(interpreter, "corners", List.of());
    }

    private static Signature idle() {
        FlowSpec flow = new FlowSpec();
        flow.computation("idle");
        return flow.signatureOf("idle");
    }

    @Override
    public List<Feature<FlowJob.Steps>> features() {
        return RowCorners.COMMON.stream()
                .map(feature -> new Feature<>(feature.name(), feature.events() / SLOWDOWN, feature.job()))
                .toList();
    }

    /** A tiny job and more workers mostly show how long processes take to start, which one feature can do. */
    @Override
    public List<Corner> corners(Feature<FlowJob.Steps> feature) {
        return RowCorners.cornersOf(feature).stream()
                .filter(corner ->
                        feature.name().equals("value") || (corner != Corner.TINY && corner != Corner.MANY_WORKERS))
                .toList();
    }

    @Override
    protected Cost run(FlowJob.Steps steps, Corner corner, long events, Path folder) throws Exception {
        Companion companion = corner == Corner.TINY ? PythonTrial.companionOf(program) : running(corner.keyType());
        return new FlowJob(corner, events, folder, id -> companion).run(steps);
    }

    private Companion running(DataType<?> keyType) throws Exception {
        Companion companion = byKeyType.get(keyType);
        if (companion == null) {
            companion = PythonTrial.companionOf(program);
            byKeyType.put(keyType, companion);
            for (int worker = 0; worker < Runner.WORKERS; worker++) {
                holds.add(companion.connect(IDLE));
            }
        }
        return companion;
    }

    @Override
    public void close() throws IOException {
        for (BatchProcessor hold : holds) {
            hold.close();
        }
    }
}
