package dev.weir.spec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.OnError;
import dev.weir.Options;
import dev.weir.engine.Retry;
import dev.weir.engine.Weir;
import dev.weir.engine.retry.RetryReport;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RetryTest extends SpecFixture {
    private static final String SPEC = """
            {spec = {
                streams = {read = {schema = [{name = word; type = string}]}; grouped = {schema = [{name = word; type = string}]}};
                computations = {
                    reader = {computation_class_name = TSwiftPassthroughOrderedSourceComputation; output_stream_ids = [read];
                        source_streams = {in = {source_class_name = TQueueSource; parameters = {queue_path = "${dir}/in.jsonl"};
                            schema = [{name = word; type = string}; {name = unread; type = int64}]}}};
                    grouper = {computation_class_name = TPassthroughComputation; group_by_schema = [{name = word; type = string}];
                        input_stream_ids = [read]; output_stream_ids = [grouped];
                        sinks = {out = {sink_class_name = TSyncQueueSink; input_stream_ids = [grouped];
                            parameters = {queue_path = "${dir}/out.jsonl"}}}}}}}
            """;

    @Test
    void aRecordThatFailsAfterTheStepsThatASpecAddsCanBeMended() throws Exception {
        write("in.jsonl", "{\"unread\":1}\n");
        Spec spec = Spec.parse("a.yson", SPEC);
        Options options = Options.stateIn(folder.resolve("state"))
                .parameter("dir", folder.toString())
                .onError(OnError.SET_ASIDE);
        try (var job = Weir.start(spec, options)) {
            job.await();
        }

        RetryReport report = Retry.run(spec, options, Map.of(new Retry.Id(1, 1), "{\"word\":\"tea\"}"));

        assertThat(report).isEqualTo(new RetryReport(1, 0, Map.of(), 0));
        assertThat(folder.resolve("out.jsonl")).hasContent("{\"word\":\"tea\"}");
    }
}
