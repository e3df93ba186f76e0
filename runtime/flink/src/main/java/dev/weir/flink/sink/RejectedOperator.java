package dev.weir.flink.sink;

import dev.weir.core.codec.Codec;
import dev.weir.core.plan.StateSpec;
import dev.weir.core.run.Rejection;
import dev.weir.core.upgrade.UpgradeRules;
import dev.weir.flink.state.Notes;
import dev.weir.flink.state.Shard;
import dev.weir.flink.task.Renames;
import dev.weir.flink.task.Setting;
import dev.weir.flink.task.Total;
import dev.weir.flink.task.WeirOperator;
import dev.weir.flink.wire.Parcel;
import dev.weir.type.DataType;
import java.io.IOException;
import java.util.List;
import org.apache.flink.metrics.Counter;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;

/** Keeps the table {@code weir_rejected}, whose rows every stage sends here. */
@SuppressWarnings("NullAway.Init") // Flink calls start first
public final class RejectedOperator extends WeirOperator<Parcel> implements BoundedOneInput {
    /** What a parcel holds. */
    public static final DataType<List<Rejection>> PARCEL_TYPE = DataType.listOf(DataType.of(Rejection.class));

    /** The Flink state that holds the number of the last run. */
    public static final String RUN = "weir_run";

    private final Codec<List<Rejection>> codec = Codec.of(PARCEL_TYPE);
    private Shard shard;
    private Notes<Long> runs;
    private Counter setAside;
    private Counter late;
    private long run;

    public RejectedOperator(StreamOperatorParameters<Parcel> parameters, Setting setting) {
        super(parameters, setting);
    }

    @Override
    public String name() {
        return Rejection.TABLE;
    }

    public Shard shard() {
        return shard;
    }

    @Override
    protected void start(StateInitializationContext context) throws Exception {
        StateSpec table = new StateSpec(Rejection.TABLE, StateSpec.Kind.VALUE, null, DataType.of(Rejection.class));
        shard = new Shard(
                name(),
                DataType.of(Rejection.Id.class),
                List.of(table),
                UpgradeRules.NONE,
                getKeyedStateBackend(),
                context.getOperatorStateStore());
        shard.restored();
        // Of all operators, only this one is in every version of a pipeline.
        new Renames(setting.plan()).check(context.getOperatorStateStore());
        runs = Notes.of(context.getOperatorStateStore(), RUN, Long.class);
        run = runs.restored().stream().findAny().orElse(0L) + 1;
        setAside = getMetricGroup().counter("weirSetAside");
        late = getMetricGroup().counter("weirLate");
    }

    @Override
    protected void take(Parcel parcel) {
        for (Rejection rejection : codec.decode(parcel.body())) {
            (rejection.reason() == Rejection.Reason.LATE ? late : setAside).inc();
            shard.cursor().select(new Rejection.Id(run, setAside.getCount() + late.getCount()));
            shard.table(Rejection.TABLE).apply(null, rejection);
        }
        shard.rest();
    }

    @Override
    protected void publishTotals() {
        publish(Total.SET_ASIDE, setAside.getCount());
        publish(Total.LATE, late.getCount());
    }

    @Override
    protected void save(long checkpoint) throws Exception {
        runs.save(List.of(run));
    }

    /** The job cannot finish before this returns. One that is attended ends in a savepoint, which holds the table. */
    @Override
    public void endInput() throws IOException {
        if (!setting.isAttended() && shard.hasRowsIn(Rejection.TABLE)) {
            String file = RejectedFile.write(shard, getContainingTask().getEnvironment(), getRuntimeContext());
            LOG.warn("The job has rejected records. They are in {}.", file);
        }
    }
}
