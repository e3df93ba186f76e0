package dev.weir.spill;

import dev.weir.Dataflow;
import dev.weir.Job;
import dev.weir.Options;
import dev.weir.engine.Weir;
import dev.weir.error.WeirException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;

/** A program whose step takes the last byte of the heap and keeps it until the job has ended. It takes a state folder. */
final class Exhausting {
    private static final AtomicReference<Object> HOARD = new AtomicReference<>();
    private static final Semaphore STARTED = new Semaphore(0);

    private Exhausting() {}

    private static int takeTheHeap(int event) {
        STARTED.acquireUninterruptibly();
        while (true) {
            HOARD.set(new Object[] {HOARD.get()});
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Dataflow dataflow = (p, params) -> p.<Integer>of("one", List.of(1))
                .map(Exhausting::takeTheHeap)
                .keyBy(number -> number)
                .count("counts");
        try (Job job = Weir.start(dataflow, Options.stateIn(Path.of(args[0])).workers(2))) {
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
