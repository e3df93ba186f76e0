package dev.weir.engine.run;

import dev.weir.core.stage.Topology;
import dev.weir.engine.task.Buffers;
import dev.weir.engine.task.Wave;
import java.util.Arrays;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** The waves in flight, and the chunks among them that no worker has taken. Only the conductor adds and removes. */
final class Waves {
    /** A piece that waits to be parsed. */
    record Lane(Wave wave, int index) {}

    private final Topology topology;
    private final int workers;
    private final AtomicReferenceArray<@Nullable Wave> ring;
    private final @Nullable Buffers[] buffers;
    private final long[] inputBytes;
    private final Queue<Lane> unparsed = new ConcurrentLinkedQueue<>();

    /** No task runs for a later wave than one that failed; earlier ones go on, in case they hold an earlier failure. */
    private final AtomicLong firstFailed = new AtomicLong(Long.MAX_VALUE);

    private long launched;
    private long retired;
    private long freeBytes;

    Waves(Topology topology, int workers, int capacity, long maxInputBytes) {
        this.topology = topology;
        this.workers = workers;
        this.freeBytes = maxInputBytes;
        this.inputBytes = new long[capacity];
        this.ring = new AtomicReferenceArray<>(capacity);
        this.buffers = new Buffers[capacity];
    }

    /** Lets go of the events that the last waves carried. It allocates nothing, since the heap may be full. */
    void dropBuffers() {
        Arrays.fill(buffers, null);
    }

    boolean hasRoom() {
        return launched - retired < buffers.length && firstFailed.get() == Long.MAX_VALUE;
    }

    /** How much more input may be read ahead. One large chunk can take this below zero. */
    long freeBytes() {
        return freeBytes;
    }

    boolean isEmpty() {
        return launched == retired;
    }

    Wave launch(Wave.Orders orders) {
        int place = (int) (launched % buffers.length);
        Buffers own = Objects.requireNonNullElseGet(buffers[place], () -> new Buffers(topology, workers));
        buffers[place] = own;
        Wave wave = new Wave(launched++, orders, own, topology.stages().size(), workers);
        ring.set(place, wave);
        for (int lane = 0; lane < orders.pieces().size(); lane++) {
            inputBytes[place] += orders.pieces().get(lane).bytes();
            unparsed.add(new Lane(wave, lane));
        }
        freeBytes -= inputBytes[place];
        return wave;
    }

    void retireOldest() {
        int place = (int) (retired++ % buffers.length);
        ring.set(place, null);
        freeBytes += inputBytes[place];
        inputBytes[place] = 0;
    }

    /** The wave of that number, if it is in flight and should be worked on. */
    @Nullable
    Wave get(long number) {
        Wave wave = ring.get((int) (number % buffers.length));
        return wave != null && wave.number() == number && number <= firstFailed.get() ? wave : null;
    }

    @Nullable
    Lane takeUnparsed() {
        Lane lane = unparsed.poll();
        return lane != null && lane.wave().number() <= firstFailed.get() ? lane : null;
    }

    void failed(Wave wave) {
        firstFailed.accumulateAndGet(wave.number(), Math::min);
    }
}
