package dev.weir.benchmarks.weir;

import dev.weir.Dataflow;
import dev.weir.benchmarks.corners.Corner;
import dev.weir.benchmarks.corners.CornersTrial;
import dev.weir.benchmarks.corners.Cost;
import dev.weir.benchmarks.corners.Feature;
import dev.weir.engine.Weir;
import dev.weir.stream.EventStream;
import dev.weir.stream.OrderedKeyedStream;
import dev.weir.type.DataType;
import java.nio.file.Path;
import java.util.List;

/** The corners of the typed API. */
public class TypedCorners extends CornersTrial<TypedCorners.Steps> {
    /** An event is its own timestamp. The steps account for each once, so their results add up to the events. */
    @FunctionalInterface
    public interface Steps {
        EventStream<Long> apply(OrderedKeyedStream<Object, Long> events);
    }

    @Override
    public List<Feature<Steps>> features() {
        return TypedFeatures.ALL;
    }

    @Override
    protected final Cost run(Steps steps, Corner corner, long events, Path folder) throws Exception {
        Dataflow job = (p, params) -> steps.apply(p.read("events", new FeedSource<>(DataType.LONG, Corner::time))
                        .withTimestampMillis(time -> time, Corner.DISORDER)
                        .keyBy(corner::key, corner.keyType()))
                .as(DataType.LONG)
                .writeTo("sum", new SummingSink());
        return Cost.onRig(events, () -> execute(job, corner, folder));
    }

    /** Runs the job to its end. Another runner overrides this. */
    protected void execute(Dataflow job, Corner corner, Path folder) throws Exception {
        Weir.run(job, corner.adjust(WeirRunner.options(folder)));
    }
}
