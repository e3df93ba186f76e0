package dev.weir.testkit.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.function.Folder;
import dev.weir.function.FunctionContext;
import dev.weir.function.FunctionFactory;
import dev.weir.function.Lifecycle;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.state.CombiningState;
import dev.weir.stream.Aggregate;
import dev.weir.testkit.TestJob;
import dev.weir.testkit.TestOutput;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class CombiningLifecycleTest extends RunnerSuite {
    record Log(List<String> lines) {}

    static final class Add implements Folder<Long, Long>, Lifecycle {
        private transient @Nullable Log log;

        @Override
        public void open(FunctionContext context) {
            log = context.resource(Log.class);
            log.lines().add("open " + context.step());
        }

        @Override
        public Long apply(Long sum, Long amount) {
            log.lines().add("add");
            return sum + amount;
        }

        @Override
        public void close() {
            log.lines().add("close");
        }
    }

    static final class Total extends StatefulFunction<String, Deposit, Long> {
        private final CombiningState<Long, Long> total;

        Total(Add add) {
            total = combining("total", Aggregate.commutative("amounts add up", 0L, add));
        }

        @Override
        protected void onEvent(String account, Deposit deposit, Output<Long> out) throws Exception {
            total.add(deposit.amount());
            out.emit(total.get());
        }
    }

    @Test
    void aFunctionThatAllWorkersShareIsOpenedOnce() {
        Add shared = new Add();
        assertThat(run(() -> new Total(shared))).containsExactly("open sums", "add", "close");
    }

    @Test
    void eachWorkersOwnFunctionIsOpened() {
        assertThat(run(() -> new Total(new Add()))).containsExactly("open sums", "open sums", "add", "close", "close");
    }

    private List<String> run(FunctionFactory<Total> factory) {
        Log log = new Log(new CopyOnWriteArrayList<>());
        try (TestJob job = runner(1)
                .start(
                        (p, params) ->
                                Deposit.read(p, "in").process("sums", factory).writeTo("out", TestOutput.create()),
                        options -> options.workers(2).resource(Log.class, log))) {
            assertThat(job.send("in", new Deposit("a", 3)).end().output("out")).containsExactly(3L);
        }
        return log.lines();
    }
}
