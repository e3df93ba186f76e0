package dev.weir.testkit.machine;

import static java.util.Objects.requireNonNull;

import dev.weir.engine.memory.Scratch;
import dev.weir.store.spill.SpillProvider;
import dev.weir.store.spill.SpillStore;
import dev.weir.stream.Entry;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A spill store in memory, so that a simulated run can overflow a budget of a few rows. */
final class SimulatedSpill implements SpillStore {
    /** Each run gets a new store, which leaves nothing behind. */
    static final Scratch SCRATCH = new Scratch() {
        @Override
        public Optional<SpillProvider> provider() {
            return Optional.of((folder, memoryBytes) -> new SimulatedSpill());
        }

        @Override
        public void wipe(Path folder) {}
    };

    private final NavigableMap<byte[], byte[]> entries = new TreeMap<>(Arrays::compareUnsigned);

    @Override
    public List<byte @Nullable []> get(List<byte[]> keys) {
        return keys.stream().<byte @Nullable []>map(entries::get).toList();
    }

    @Override
    public void write(List<Entry> batch) {
        batch.forEach(entry -> entries.compute(entry.key(), (key, old) -> entry.value()));
    }

    @Override
    public Scan scan(byte[] from, byte[] to) {
        Iterator<Map.Entry<byte[], byte[]>> rest =
                new TreeMap<>(entries.subMap(from, to)).entrySet().iterator();
        return new Scan() {
            private Map.@Nullable Entry<byte[], byte[]> current;

            @Override
            public boolean next() {
                current = rest.hasNext() ? rest.next() : null;
                return current != null;
            }

            @Override
            public byte[] key() {
                return requireNonNull(current).getKey();
            }

            @Override
            public byte[] value() {
                return requireNonNull(current).getValue();
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public void close() {
        entries.clear();
    }
}
