package dev.weir.flink.job;

import static java.util.Objects.requireNonNull;

import dev.weir.core.plan.Node;
import dev.weir.core.run.Rejection;
import dev.weir.core.stage.Gates;
import dev.weir.core.stage.Stage;
import dev.weir.core.stage.Topology;
import dev.weir.flink.sink.RejectedOperator;
import dev.weir.flink.sink.SinkOperator;
import dev.weir.flink.stage.Addresses;
import dev.weir.flink.stage.KeyedStage;
import dev.weir.flink.stage.Pulse;
import dev.weir.flink.stage.PulseSource;
import dev.weir.flink.stage.SourceStage;
import dev.weir.flink.state.Column;
import dev.weir.flink.state.Keys;
import dev.weir.flink.state.PlainType;
import dev.weir.flink.task.Renames;
import dev.weir.flink.task.Setting;
import dev.weir.flink.task.WeirOperator;
import dev.weir.flink.wire.Parcel;
import dev.weir.type.DataType;
import java.time.Duration;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.StateChangelogOptions;
import org.apache.flink.core.execution.CheckpointingMode;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraphHasherV2;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;

/**
 * Makes a Flink operator of each stage and each sink, and one for {@code weir_rejected}. An operator's uid is the name that
 * the user gave its source, keyed step or sink.
 */
public final class Translator {
    /** The most subtasks that a job can ever have, unless {@code pipeline.max-parallelism} says otherwise. */
    public static final int DEFAULT_KEY_GROUPS = 1024;

    private static final Duration CHECKPOINT_EVERY = Duration.ofSeconds(1);

    private final StreamExecutionEnvironment env;
    private final Setting setting;
    private final Topology topology;
    private final Renames renames;

    /** By address, the outputs that lead there. */
    private final Map<Integer, DataStream<Parcel>> inbound = new HashMap<>();

    private Translator(StreamExecutionEnvironment env, Setting setting) {
        this.env = env;
        this.setting = setting;
        this.topology = new Topology(setting.plan());
        this.renames = new Renames(setting.plan());
    }

    public static void translate(StreamExecutionEnvironment env, Setting setting) {
        Refusals.check(setting.plan());
        configure(env);
        new Translator(env, setting).addOperators();
    }

    private static void configure(StreamExecutionEnvironment env) {
        Configuration required = new Configuration();
        required.set(ExecutionOptions.RUNTIME_MODE, RuntimeExecutionMode.STREAMING);
        required.set(PipelineOptions.GENERIC_TYPES, false);
        required.set(PipelineOptions.OPERATOR_CHAINING, true);
        required.set(CheckpointingOptions.CHECKPOINTING_CONSISTENCY_MODE, CheckpointingMode.EXACTLY_ONCE);
        required.set(CheckpointingOptions.ENABLE_UNALIGNED, false);
        required.set(CheckpointingOptions.ENABLE_CHECKPOINTS_AFTER_TASKS_FINISH, true);
        // Pages of timelines are changed in place, which a changelog would not see.
        required.set(StateChangelogOptions.ENABLE_STATE_CHANGE_LOG, false);
        env.configure(required);
        if (!env.getCheckpointConfig().isCheckpointingEnabled()) {
            env.enableCheckpointing(CHECKPOINT_EVERY.toMillis());
        }
        if (env.getMaxParallelism() <= 0) {
            env.setMaxParallelism(DEFAULT_KEY_GROUPS);
        }
    }

    private void addOperators() {
        // It refuses side inputs that wait for each other.
        Gates unused = new Gates(topology.stages());
        for (Stage stage : topology.stages()) {
            SingleOutputStreamOperator<Parcel> operator =
                    stage.head() instanceof Node.Keyed keyed ? addKeyed(stage, keyed) : addSource(stage);
            // Parcels are batches already.
            operator.setBufferTimeout(0);
            for (int address : Addresses.of(topology, stage)) {
                inbound.merge(address, operator.getSideOutput(Parcel.outputTo(address)), Translator::union);
            }
        }
        for (int node = 0; node < setting.plan().nodes().size(); node++) {
            if (setting.plan().node(node) instanceof Node.Write write) {
                addSink(node, write.name());
            }
        }
        addRejected();
    }

    private SingleOutputStreamOperator<Parcel> addSource(Stage stage) {
        Setting shipped = setting;
        int index = stage.index();
        DataStream<Pulse> pulses = identify(
                env.fromSource(new PulseSource(), WatermarkStrategy.noWatermarks(), "weir", Pulse.TYPE),
                "weir_pulse_",
                stage.name());
        return add(pulses, stage.name(), SourceStage.class, parameters -> new SourceStage(parameters, shipped, index));
    }

    private SingleOutputStreamOperator<Parcel> addKeyed(Stage stage, Node.Keyed node) {
        Setting shipped = setting;
        int index = stage.index();
        DataStream<Parcel> parcels = inboundTo(stage.node()).partitionCustom(Parcel::route, new Itself());
        return keyedBy(
                node.keyType(),
                add(parcels, stage.name(), KeyedStage.class, parameters -> new KeyedStage(parameters, shipped, index)));
    }

    private void addSink(int node, String name) {
        Setting shipped = setting;
        SingleOutputStreamOperator<Parcel> refusals = add(
                        inboundTo(node).global(),
                        name,
                        SinkOperator.class,
                        parameters -> new SinkOperator(parameters, shipped, node))
                .forceNonParallel();
        inbound.merge(Parcel.REJECTED, refusals, Translator::union);
    }

    private void addRejected() {
        Setting shipped = setting;
        DataStream<Parcel> rejections = inboundTo(Parcel.REJECTED).global();
        keyedBy(
                        DataType.of(Rejection.Id.class),
                        add(
                                rejections,
                                Rejection.TABLE,
                                RejectedOperator.class,
                                parameters -> new RejectedOperator(parameters, shipped)))
                .forceNonParallel();
    }

    private DataStream<Parcel> inboundTo(int address) {
        return requireNonNull(inbound.get(address));
    }

    private <T> SingleOutputStreamOperator<Parcel> add(
            DataStream<T> input, String name, Class<? extends WeirOperator<T>> type, OperatorFactory.Maker<T> maker) {
        return identify(input.transform(name, Parcel.TYPE, new OperatorFactory<>(type, maker)), "", name);
    }

    /** Flink restores what is stored under the second id if there is any, and stores under the first. So a rule may stay. */
    private <T> SingleOutputStreamOperator<T> identify(
            SingleOutputStreamOperator<T> operator, String prefix, String name) {
        operator.uid(prefix + name);
        renames.formerNameOf(name)
                .map(former -> StreamGraphHasherV2.generateUserSpecifiedHash(prefix + former))
                .ifPresent(hash -> operator.setUidHash(HexFormat.of().formatHex(hash)));
        return operator;
    }

    /** Gives an operator keyed state. A parcel holds many keys, so the operator selects them itself. */
    @SuppressWarnings("unchecked")
    private SingleOutputStreamOperator<Parcel> keyedBy(
            DataType<?> keyType, SingleOutputStreamOperator<Parcel> operator) {
        var transformation = (OneInputTransformation<Parcel, Parcel>) operator.getTransformation();
        transformation.setStateKeySelector(new Itself());
        Column keys = new Column(operator.getName(), keyType, setting.plan().upgrades(), List.of(operator.getName()));
        transformation.setStateKeyType(new PlainType<>(Object.class, Keys.serializerOf(keys)));
        return operator;
    }

    @SuppressWarnings("unchecked")
    private static DataStream<Parcel> union(DataStream<Parcel> one, DataStream<Parcel> other) {
        return one.union(other);
    }

    private static final class Itself implements org.apache.flink.api.java.functions.KeySelector<Parcel, Parcel> {
        @Override
        public Parcel getKey(Parcel parcel) {
            return parcel;
        }
    }
}
