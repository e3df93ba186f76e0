package dev.weir.spill;

import dev.weir.Dataflow;
import dev.weir.Job;
import dev.weir.Options;
import dev.weir.engine.Weir;
import dev.weir.error.WeirException;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.host.Input;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;

/** Programs in which a step takes the last byte of the heap. Each takes a state folder, and prints what it then meets. */
final class Exhausting {
    private Exhausting() {}

    private static int fill(AtomicReference<Object> hoard) {
        while (true) {
            hoard.set(new Object[] {hoard.get()});
        }
    }

    private static Job start(Dataflow dataflow, String folder) {
        return Weir.start(dataflow, Options.stateIn(Path.of(folder)).workers(2));
    }

    /** The heap stays full until the job has ended. */
    static final class ForTheApplication {
        private static final AtomicReference<Object> HOARD = new AtomicReference<>();
        private static final Semaphore STARTED = new Semaphore(0);

        private ForTheApplication() {}

        public static void main(String[] args) throws InterruptedException {
            Dataflow dataflow = (p, params) -> p.<Integer>of("one", List.of(1))
                    .map(event -> {
                        STARTED.acquireUninterruptibly();
                        return fill(HOARD);
                    })
                    .keyBy(number -> number)
                    .count("counts");
            try (Job job = start(dataflow, args[0])) {
                STARTED.release();
                try {
                    job.await();
                } catch (OutOfMemoryError | WeirException ended) {
                    HOARD.set(null);
                }
                job.await();
            } catch (WeirException failure) {
                System.out.println(failure.getMessage());
            }
        }
    }

    /** The heap is free again once the job lets go of the step. */
    static final class ForItself extends StatefulFunction<Integer, Integer, Integer> {
        private static final Input<Integer, Void> NUMBERS = Input.of("numbers", Integer.class);

        private final AtomicReference<Object> hoard = new AtomicReference<>();

        @Override
        protected void onEvent(Integer key, Integer event, Output<Integer> out) {
            out.emit(event < 0 ? fill(hoard) : event);
        }

        public static void main(String[] args) throws InterruptedException {
            Dataflow dataflow = (p, params) -> p.read(NUMBERS)
                    .keyBy(number -> number)
                    .process("filler", ForItself::new)
                    .keyBy(number -> number)
                    .count("counts");
            Job failing = start(dataflow, args[0]);
            failing.input(NUMBERS).send(1).join();
            var fatal = failing.input(NUMBERS).send(-1);
            try (failing) {
                failing.await();
            } catch (WeirException failure) {
                System.out.println(failure.getMessage());
            }
            System.out.println(fatal.handle((none, failure) -> failure).join());
            try (Job next = start(dataflow, args[0])) {
                System.out.println(next.state("counts").get(1));
            }
        }
    }
}
