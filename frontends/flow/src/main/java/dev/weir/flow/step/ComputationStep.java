package dev.weir.flow.step;

import dev.weir.connector.ExternalStore;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.KeyedOperator;
import dev.weir.core.operator.KeyedStep;
import dev.weir.flow.batch.RemoteFunction;
import dev.weir.flow.batch.Signature;
import dev.weir.flow.computation.ProcessFunction;
import dev.weir.flow.function.BatchFunction;
import dev.weir.flow.function.RowFunction;
import dev.weir.flow.service.Services;
import dev.weir.flow.service.Shipped;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The keyed step of a computation that has a function. Each output is named by its stream's number.
 *
 * @param name that of the step, with which the names of its tables begin
 * @param homes one for each of the signature's states
 * @param timerTables one for each of its timer streams
 * @param visitors one for each of its visitors
 * @param sourceTime null unless it is a source computation
 */
public record ComputationStep(
        String name,
        Signature signature,
        Shipped<ProcessFunction> function,
        List<Home> homes,
        List<String> timerTables,
        List<Visitor> visitors,
        @Nullable SourceTime sourceTime,
        Services services)
        implements KeyedStep {
    /** @param states it visits the keys that have a value in any of these */
    public record Visitor(String table, Duration period, List<Integer> states) implements Serializable {}

    public record SourceTime(List<WatermarkStrategy.Assigner> assigners, Duration bound) implements Serializable {}

    /** Whether a function is called for one row at a time, straight from the runner's batch. */
    public static boolean takesRows(ProcessFunction function) {
        return function instanceof RowFunction && !(function instanceof BatchFunction);
    }

    @Override
    public KeyedOperator instantiate(KeyedContext context) {
        KeyedStage stage = new KeyedStage(this, context);
        return stage.externals.around(
                takesRows(function.get()) ? new RowOperator(this, stage) : new BatchOperator(this, stage));
    }

    @Override
    public boolean prefersLargeBatches() {
        return function.get() instanceof RemoteFunction;
    }

    /** The external tables that it writes. */
    public List<ExternalStore.Binding> bindings() {
        return homes.stream()
                .flatMap(home -> home instanceof Home.External external
                        ? Stream.of(external.table().binding())
                        : Stream.empty())
                .toList();
    }
}
