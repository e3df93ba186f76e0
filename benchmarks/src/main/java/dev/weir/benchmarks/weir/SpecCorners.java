package dev.weir.benchmarks.weir;

import dev.weir.Options;
import dev.weir.Parameters;
import dev.weir.benchmarks.corners.Corner;
import dev.weir.benchmarks.corners.CornersTrial;
import dev.weir.benchmarks.corners.Cost;
import dev.weir.benchmarks.corners.Feature;
import dev.weir.engine.Weir;
import dev.weir.flow.computation.OutputCollector;
import dev.weir.flow.context.RuntimeContext;
import dev.weir.flow.function.RowFunction;
import dev.weir.flow.row.ExtendedMessage;
import dev.weir.flow.row.Message;
import dev.weir.flow.state.InternalStateDescriptor;
import dev.weir.flow.state.StateAccessor;
import dev.weir.flow.state.StateDescriptors;
import dev.weir.spec.Spec;
import dev.weir.type.DataType;
import dev.weir.type.RecordType;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The corners of specs. A spec is loaded once for each type of key, and anew for a tiny job, whose time includes that. */
public final class SpecCorners extends CornersTrial<SpecFeatures.Text> {
    private final Map<String, Spec> loaded = new HashMap<>();

    @Override
    public List<Feature<SpecFeatures.Text>> features() {
        return SpecFeatures.ALL;
    }

    @Override
    public List<Corner> corners(Feature<SpecFeatures.Text> feature) {
        return RowCorners.cornersOf(feature);
    }

    @Override
    protected Cost run(SpecFeatures.Text template, Corner corner, long events, Path folder) throws Exception {
        String text = template.withKeysFor(corner);
        Function<String, Spec> load = content -> Spec.parse(template.fileName(), content);
        Spec ready = corner == Corner.TINY ? null : loaded.computeIfAbsent(text, load);
        Options options = corner.adjust(WeirRunner.options(folder)).parameter("corner", corner.name());
        return Cost.onRig(events, () -> Weir.run(ready == null ? load.apply(text) : ready, options));
    }

    /** The feed, as a spec can name it. */
    public static final class Events extends NamedFeed {
        public Events(DataType<Object> type, Parameters parameters) {
            super(FlowJob.feed((RecordType<Object>) type, Corner.valueOf(parameters.string("corner"))));
        }
    }

    /** A function that a spec can name. */
    public static final class Counter implements RowFunction {
        private static final InternalStateDescriptor<Long> COUNT = StateDescriptors.yson("count", Long.class);

        @Override
        public void onMessage(ExtendedMessage message, OutputCollector out, RuntimeContext ctx) {
            StateAccessor<Long> count = ctx.getState(COUNT, message);
            count.set(count.getOrDefault(0L) + 1);
            out.addMessage(new Message("stream_1", message.getPayload()));
        }
    }
}
