package dev.weir.benchmarks.flink;

import dev.weir.benchmarks.flink.LocalFlink.Backend;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.serialization.SimpleStringEncoder;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.src.reader.TextLineInputFormat;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.types.LongValue;
import org.apache.flink.util.Collector;

/** Counts the words of a file, and writes the totals as JSON Lines. Arguments: the file, an output folder, a work folder. */
public final class FlinkWordCount {
    private FlinkWordCount() {}

    public static void main(String[] args) throws Exception {
        var lines =
                FileSource.forRecordStreamFormat(new TextLineInputFormat(), new org.apache.flink.core.fs.Path(args[0]));
        var totals =
                FileSink.forRowFormat(new org.apache.flink.core.fs.Path(args[1]), new SimpleStringEncoder<String>());
        StreamExecutionEnvironment env = LocalFlink.environment(Backend.HEAP, OptionalLong.empty(), Path.of(args[2]));
        env.fromSource(lines.build(), WatermarkStrategy.noWatermarks(), "lines")
                .transform(
                        "partial counts",
                        Types.<Tuple2<String, Long>>TUPLE(Types.STRING, Types.LONG),
                        new PartialCounts())
                .keyBy(partial -> partial.f0, Types.STRING)
                .process(new Totals())
                .sinkTo(totals.build());
        env.execute();
    }

    /** Counts ahead of the shuffle, as Flink SQL's local aggregation does. It empties itself before each checkpoint. */
    private static final class PartialCounts extends AbstractStreamOperator<Tuple2<String, Long>>
            implements OneInputStreamOperator<String, Tuple2<String, Long>> {
        private final Map<String, LongValue> counts = new HashMap<>();

        @Override
        public void processElement(StreamRecord<String> record) {
            String line = record.getValue();
            int start = 0;
            for (int at = 0; at < line.length(); ) {
                int codePoint = line.codePointAt(at);
                int next = at + Character.charCount(codePoint);
                if (!Character.isLetterOrDigit(codePoint)) {
                    count(line, start, at);
                    start = next;
                }
                at = next;
            }
            count(line, start, line.length());
        }

        private void count(String line, int start, int end) {
            if (start < end) {
                String word = line.substring(start, end).toLowerCase(Locale.ROOT);
                LongValue count = counts.computeIfAbsent(word, absent -> new LongValue());
                count.setValue(count.getValue() + 1);
            }
        }

        @Override
        public void prepareSnapshotPreBarrier(long checkpoint) {
            flush();
        }

        @Override
        public void processWatermark(Watermark endOfInput) throws Exception {
            flush();
            super.processWatermark(endOfInput);
        }

        private void flush() {
            counts.forEach((word, count) -> output.collect(new StreamRecord<>(Tuple2.of(word, count.getValue()))));
            counts.clear();
        }
    }

    /** Adds up the partial counts, and emits each total when the end of the input ends event time. */
    private static final class Totals extends KeyedProcessFunction<String, Tuple2<String, Long>, String> {
        @SuppressWarnings("NullAway.Init") // Flink calls open first
        private transient MutableState<LongValue> totals;

        @Override
        public void open(OpenContext context) {
            var descriptor = new ValueStateDescriptor<>("total", LongValue.class);
            totals = new MutableState<>(getRuntimeContext().getState(descriptor), Backend.HEAP, LongValue::new);
        }

        @Override
        public void processElement(Tuple2<String, Long> partial, Context context, Collector<String> out)
                throws IOException {
            LongValue total = totals.get();
            if (total.getValue() == 0) {
                context.timerService().registerEventTimeTimer(Long.MAX_VALUE);
            }
            total.setValue(total.getValue() + partial.f1);
            totals.changed(total);
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<String> out) throws IOException {
            out.collect("{\"word\":\"" + context.getCurrentKey() + "\",\"count\":"
                    + totals.get().getValue() + "}");
        }
    }
}
