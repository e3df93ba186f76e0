package dev.weir.kafka;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Lends a decoder to each thread that parses, since a user's serde need not be safe to share. */
final class Decoders<T> {
    private final Decoder.Factory<T> factory;
    private final Queue<Decoder<T>> idle = new ConcurrentLinkedQueue<>();

    Decoders(Decoder.Factory<T> factory) {
        this.factory = factory;
    }

    Decoder<T> borrow() {
        Decoder<T> decoder = idle.poll();
        return decoder == null ? factory.create() : decoder;
    }

    void giveBack(Decoder<T> decoder) {
        idle.add(decoder);
    }

    void close() {
        for (Decoder<T> decoder = idle.poll(); decoder != null; decoder = idle.poll()) {
            decoder.close();
        }
    }
}
