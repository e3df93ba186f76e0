package dev.weir.spill;

import static java.util.Objects.requireNonNull;

import dev.weir.error.WeirException;
import dev.weir.store.spill.SpillStore;
import dev.weir.stream.Entry;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;
import org.rocksdb.Snapshot;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/** One database for all workers, without a write-ahead log. */
final class RocksStore implements SpillStore {
    private static final Comparator<Entry> BY_KEY = (a, b) -> Arrays.compareUnsigned(a.key(), b.key());

    private final Path folder;
    private final Tuning tuning;
    private final RocksDB db;
    private final ReadOptions reading = new ReadOptions();
    private final WriteOptions writing = new WriteOptions().setDisableWAL(true).setMemtableInsertHintPerBatch(true);
    private final Set<Scan> openScans = ConcurrentHashMap.newKeySet();

    RocksStore(Path folder, long memoryBytes) throws RocksDBException {
        this.folder = folder;
        this.tuning = new Tuning(memoryBytes);
        try {
            this.db = RocksDB.open(tuning.options(), folder.toString());
        } catch (RocksDBException e) {
            tuning.close();
            throw e;
        }
    }

    @Override
    public List<byte @Nullable []> get(List<byte[]> keys) {
        try {
            return db.multiGetAsList(reading, keys);
        } catch (RocksDBException e) {
            throw failure(folder, e);
        }
    }

    @Override
    public void write(List<Entry> entries) {
        // In order, each key finds its place next to the one before. The sort is stable, so a key's last entry stays
        // last.
        entries.sort(BY_KEY);
        try (WriteBatch batch = new WriteBatch()) {
            for (Entry entry : entries) {
                if (entry.value() == null) {
                    batch.delete(entry.key());
                } else {
                    batch.put(entry.key(), entry.value());
                }
            }
            db.write(writing, batch);
        } catch (RocksDBException e) {
            throw failure(folder, e);
        }
    }

    @Override
    public Scan scan(byte[] from, byte[] to) {
        Scan scan = new SnapshotScan(from, to);
        openScans.add(scan);
        return scan;
    }

    @Override
    public void close() {
        openScans.forEach(Scan::close);
        db.close();
        reading.close();
        writing.close();
        tuning.close();
    }

    static WeirException failure(Path folder, Throwable cause) {
        return new WeirException(
                "Cannot keep state on disk in " + folder + ": " + cause.getMessage()
                        + ". No commit was lost; mend the cause and run again.",
                cause);
    }

    /** An iterator holds on to write buffers and a snapshot does not, so the iterator is made only when it is needed. */
    private final class SnapshotScan implements Scan {
        private final byte[] from;
        private final Slice to;
        private final Snapshot snapshot = db.getSnapshot();
        private final ReadOptions options;
        private @Nullable RocksIterator iterator;

        SnapshotScan(byte[] from, byte[] to) {
            this.from = from;
            this.to = new Slice(to);
            this.options = new ReadOptions()
                    .setSnapshot(snapshot)
                    .setIterateUpperBound(this.to)
                    .setFillCache(false);
        }

        @Override
        public boolean next() {
            if (iterator == null) {
                iterator = db.newIterator(options);
                iterator.seek(from);
            } else {
                iterator.next();
            }
            if (iterator.isValid()) {
                return true;
            }
            try {
                iterator.status();
                return false;
            } catch (RocksDBException e) {
                throw failure(folder, e);
            }
        }

        @Override
        public byte[] key() {
            return requireNonNull(iterator).key();
        }

        @Override
        public byte[] value() {
            return requireNonNull(iterator).value();
        }

        @Override
        public void close() {
            if (openScans.remove(this)) {
                if (iterator != null) {
                    iterator.close();
                }
                db.releaseSnapshot(snapshot);
                options.close();
                to.close();
            }
        }
    }
}
