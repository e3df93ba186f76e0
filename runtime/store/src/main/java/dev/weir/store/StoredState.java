package dev.weir.store;

import static java.util.Objects.requireNonNull;

import dev.weir.error.WeirException;
import dev.weir.type.DataType;
import dev.weir.type.Schema;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The last commit of a state folder, whose job may be stopped, crashed or running.
 *
 * <p>It takes no lock, changes nothing and needs none of the pipeline's classes. It shows the same commit until it is
 * closed, whatever the job does meanwhile. Faults of the disk and damage are thrown as {@link WeirException}.
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc does take @hidden on a method
public final class StoredState implements Replay, Closeable {
    /** A scan may take this share of a reader's memory. The rest is for what is done with its rows. */
    private static final int SCAN_SHARE = 4;

    /** With less, a large table would be read hundreds of times. */
    private static final long MIN_SCAN_BYTES = 8 << 20;

    private final StateFolder folder;
    /** Null if the folder holds no commit. */
    private final @Nullable Segment segment;

    /** Null if the tables are shown as they are stored. */
    private final @Nullable Conversion conversion;

    private final long memoryBytes;
    private final Lease lease;

    private record Conversion(List<Table> tables, Replay blocks) {}

    private StoredState(
            StateFolder folder,
            @Nullable Segment segment,
            @Nullable Conversion conversion,
            long memoryBytes,
            Lease lease) {
        this.lease = lease;
        this.memoryBytes = memoryBytes;
        this.conversion = conversion;
        this.folder = folder;
        this.segment = segment;
    }

    /** Checks the folder's commits and makes sure that the last is durable. Before the first there are no tables. */
    public static StoredState read(Path folder) {
        return read(Disk.real(), folder);
    }

    /** @hidden */
    public static StoredState read(Disk disk, Path folder) {
        StateFolder files = new StateFolder(disk, folder);
        try {
            Segment segment = LastCommit.open(files);
            Lease lease = new Lease(segment == null ? () -> {} : segment.file().io()::close);
            return new StoredState(files, segment, null, defaultMemoryBytes(), lease);
        } catch (NoSuchFileException e) {
            throw new WeirException("There is no state folder " + folder + ". Name the folder that the run used.", e);
        } catch (IOException e) {
            throw files.failure("read", e);
        }
    }

    /**
     * The same commit as other tables, whose blocks are made from the stored ones. Closing either closes both.
     *
     * @hidden
     */
    public StoredState convertedTo(List<Table> tables, Replay blocks) {
        return new StoredState(folder, segment, new Conversion(tables, blocks), memoryBytes, lease);
    }

    /**
     * The same commit, for a reader that may take about so much memory. Closing either closes both.
     *
     * @hidden
     */
    public StoredState within(long bytes) {
        return new StoredState(folder, segment, conversion, bytes, lease);
    }

    /**
     * Half the heap, as for a run.
     *
     * @hidden
     */
    public static long defaultMemoryBytes() {
        return Runtime.getRuntime().maxMemory() / 2;
    }

    /**
     * What reading this commit may take, its scans included.
     *
     * @hidden
     */
    public long memoryBytes() {
        return memoryBytes;
    }

    /**
     * What one scan may take.
     *
     * @hidden
     */
    public long scanBytes() {
        return Math.max(MIN_SCAN_BYTES, Math.min(memoryBytes, defaultMemoryBytes()) / SCAN_SHARE);
    }

    /** @hidden */
    @Override
    public void replay(Predicate<String> tables, Consumer<Block> consumer) {
        try {
            if (conversion != null) {
                conversion.blocks().replay(tables, consumer);
            } else if (segment != null) {
                segment.replay(tables, consumer::accept);
            }
        } catch (IOException e) {
            throw folder.failure("read", e);
        }
    }

    public Path folder() {
        return folder.path();
    }

    public List<Table> tables() {
        if (conversion != null) {
            return conversion.tables();
        }
        return segment == null ? List.of() : segment.tables().list();
    }

    /** Scans within an eighth of the heap, or a quarter of the memory that its reader was given. */
    public Iterator<LiveRows> scan(String table) {
        return scan(table, scanBytes());
    }

    /**
     * Streams every row of a table, in no set order. Some batches are empty. Several scans may run at once.
     *
     * @param budgetBytes about how much memory it may take; with less, it reads the table more often
     */
    public Iterator<LiveRows> scan(String table, long budgetBytes) {
        if (conversion != null) {
            throw new WeirException("Another version of the pipeline wrote the state in " + folder.path()
                    + ", so it cannot be queried through this one. Query the folder itself, with weir sql.");
        }
        Table stored = table(table);
        try {
            return new TableScan(folder, requireNonNull(segment), stored, budgetBytes);
        } catch (IOException e) {
            throw folder.failure("read", e);
        }
    }

    /**
     * Every row of a table. A key's rows are adjacent; there is no other set order. Of a table too large for the heap, it is
     * a view that reads one share of the keys at a time. Either way it outlives {@link #close}.
     */
    public List<StoredRow> rows(String table) {
        Table stored = table(table);
        return InShares.asList(inShares(
                table,
                stored.key().toDataType(),
                stored.subKey().map(Schema::toDataType).orElse(null),
                stored.value().toDataType(),
                rows -> rows));
    }

    /** The same for a table with sub-keys, as the caller's classes. Their schemas must be the stored ones. */
    public List<StoredRow> rows(String table, DataType<?> keyType, DataType<?> subKeyType, DataType<?> valueType) {
        return InShares.asList(inShares(table, keyType, subKeyType, valueType, rows -> rows));
    }

    /**
     * A table without sub-keys as a map of the caller's classes. It takes memory as {@link #rows} does.
     *
     * @throws WeirException if the types' schemas are not the stored ones
     */
    @SuppressWarnings("unchecked") // The rows are read with these very types.
    public <K, V> Map<K, V> values(String table, DataType<K> keyType, DataType<V> valueType) {
        return InShares.asMap(inShares(table, keyType, null, valueType, rows -> {
            Map<K, V> values = new LinkedHashMap<>();
            rows.forEach(row -> values.put((K) row.key(), (V) row.value()));
            return values;
        }));
    }

    /**
     * What {@link #rows} and {@link #values} are made of.
     *
     * @param digest makes what is kept of the rows of one share of the keys
     * @hidden
     */
    public <P> InShares<P> inShares(
            String table,
            DataType<?> keyType,
            @Nullable DataType<?> subKeyType,
            DataType<?> valueType,
            Function<List<StoredRow>, P> digest) {
        TableLoader loader = new TableLoader(this, table(table), keyType, subKeyType, valueType);
        try {
            int count = loader.sharesIn(requireNonNull(segment), defaultMemoryBytes() / 2);
            InShares<P> shares = new InShares<>(count, loader.keyHash(), share -> digest.apply(loader.load(share)));
            if (count > 1) {
                lease.extendFor(shares);
            }
            return shares;
        } catch (IOException e) {
            throw folder.failure("read", e);
        }
    }

    /** Copies this commit, as it is stored, to a new or empty folder. The copy is durable and checked on return. */
    public void copyTo(Path destination) {
        if (segment == null) {
            throw new WeirException(
                    "Nothing has been committed in " + folder.path() + ", so there is nothing to copy.");
        }
        try {
            Backup.write(segment, new StateFolder(folder.disk(), destination));
        } catch (IOException e) {
            throw new WeirException(
                    "Cannot write a backup to " + destination + ": " + e
                            + ". Remove what is there, and name a new folder that has room.",
                    e);
        }
    }

    @Override
    public void close() {
        try {
            lease.close();
        } catch (IOException e) {
            throw folder.failure("close", e);
        }
    }

    /** @throws WeirException listing the tables, if there is none of this name */
    public Table table(String name) {
        for (Table table : tables()) {
            if (table.name().equals(name)) {
                return table;
            }
        }
        String known = tables().isEmpty()
                ? "Nothing has been committed there."
                : "Its tables are "
                        + String.join(", ", tables().stream().map(Table::name).toList()) + ".";
        throw new WeirException("The state folder " + folder.path() + " has no table " + name + ". " + known);
    }
}
