package dev.weir.benchmarks.flink;

import dev.weir.benchmarks.trial.Feed;
import dev.weir.benchmarks.trial.Rig;
import dev.weir.benchmarks.workload.Generator;
import dev.weir.benchmarks.workload.Readings;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.api.connector.source.lib.NumberSequenceSource;
import org.apache.flink.api.connector.source.lib.NumberSequenceSource.NumberSequenceSplit;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.streaming.api.datastream.DataStreamSource;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * Generates the feed's events, many to a poll. Flink wants a source to have splits, so it borrows those of a number
 * sequence, and its readers never ask for one.
 */
final class FeedSource<T> implements Source<T, NumberSequenceSplit, Collection<NumberSequenceSplit>> {
    private final NumberSequenceSource splits = new NumberSequenceSource(0, Long.MAX_VALUE - 1);
    private final Generator<T> generator;

    private FeedSource(Generator<T> generator) {
        this.generator = generator;
    }

    static <T> DataStreamSource<T> events(
            StreamExecutionEnvironment env, TypeInformation<T> type, Generator<T> generator) {
        return env.fromSource(new FeedSource<>(generator), WatermarkStrategy.noWatermarks(), "events", type);
    }

    /**
     * Key, time and amount, as a tuple, which Flink serializes faster than a POJO. The watermark lags by a millisecond,
     * or a session could close just before a reading that Flink would join to it.
     */
    static DataStreamSource<Tuple3<Long, Long, Long>> readings(
            StreamExecutionEnvironment env, Generator<Readings.Reading> readings) {
        Generator<Tuple3<Long, Long, Long>> generator = index -> {
            Readings.Reading reading = readings.event(index);
            return Tuple3.of(reading.key(), reading.time(), reading.amount());
        };
        return env.fromSource(
                new FeedSource<>(generator),
                WatermarkStrategy.<Tuple3<Long, Long, Long>>forBoundedOutOfOrderness(Duration.ofMillis(1))
                        .withTimestampAssigner((reading, none) -> reading.f1),
                "readings",
                Types.TUPLE(Types.LONG, Types.LONG, Types.LONG));
    }

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.CONTINUOUS_UNBOUNDED;
    }

    @Override
    public SourceReader<T, NumberSequenceSplit> createReader(SourceReaderContext context) {
        return new Reader<>(generator, context.getIndexOfSubtask() == 0);
    }

    @Override
    public SplitEnumerator<NumberSequenceSplit, Collection<NumberSequenceSplit>> createEnumerator(
            SplitEnumeratorContext<NumberSequenceSplit> context) {
        return splits.createEnumerator(context);
    }

    @Override
    public SplitEnumerator<NumberSequenceSplit, Collection<NumberSequenceSplit>> restoreEnumerator(
            SplitEnumeratorContext<NumberSequenceSplit> context, Collection<NumberSequenceSplit> checkpoint) {
        return splits.restoreEnumerator(context, checkpoint);
    }

    @Override
    public SimpleVersionedSerializer<NumberSequenceSplit> getSplitSerializer() {
        return splits.getSplitSerializer();
    }

    @Override
    public SimpleVersionedSerializer<Collection<NumberSequenceSplit>> getEnumeratorCheckpointSerializer() {
        return splits.getEnumeratorCheckpointSerializer();
    }

    private record Reader<T>(Generator<T> generator, boolean countsCommits)
            implements SourceReader<T, NumberSequenceSplit> {
        @Override
        public InputStatus pollNext(ReaderOutput<T> out) {
            Feed.Range range = Rig.current().feed().claim(Feed.RANGE_EVENTS);
            for (long index = range.from(); index < range.to(); index++) {
                out.collect(generator.event(index));
            }
            return range.isEmpty() ? InputStatus.END_OF_INPUT : InputStatus.MORE_AVAILABLE;
        }

        @Override
        public void notifyCheckpointComplete(long checkpoint) {
            if (countsCommits) {
                Rig.current().meter().countCommit();
            }
        }

        @Override
        public CompletableFuture<Void> isAvailable() {
            return CompletableFuture.completedFuture(null);
        }

        @Override
        public List<NumberSequenceSplit> snapshotState(long checkpoint) {
            return List.of();
        }

        @Override
        public void start() {}

        @Override
        public void addSplits(List<NumberSequenceSplit> splits) {}

        @Override
        public void notifyNoMoreSplits() {}

        @Override
        public void close() {}
    }
}
