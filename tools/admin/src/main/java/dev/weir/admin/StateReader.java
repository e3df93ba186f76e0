package dev.weir.admin;

import static java.util.Objects.requireNonNull;

import dev.weir.core.codec.Codec;
import dev.weir.core.codec.KeyEquality;
import dev.weir.core.run.Rejection;
import dev.weir.engine.commit.Ledger;
import dev.weir.engine.commit.Owner;
import dev.weir.error.RecordException;
import dev.weir.error.WeirException;
import dev.weir.sql.FileFormat;
import dev.weir.sql.Frame;
import dev.weir.sql.MemoryTable;
import dev.weir.sql.StateTables;
import dev.weir.store.Block;
import dev.weir.store.Lazily;
import dev.weir.store.LiveRows;
import dev.weir.store.Share;
import dev.weir.store.StoredRow;
import dev.weir.store.StoredState;
import dev.weir.store.Table;
import dev.weir.type.DataType;
import dev.weir.type.Schema;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The last commit of a stopped, crashed or running folder. It takes no lock, changes nothing there, and shows the same
 * commit until it is closed. Whatever goes wrong is thrown as a {@link WeirException}.
 */
public final class StateReader implements AutoCloseable {
    private record Listing(
            String kind, long keys, long rows, long bytes, String key, Optional<String> sub_key, String value) {
        Listing(TableSummary of) {
            this(
                    of.table().kind().name().toLowerCase(Locale.ROOT),
                    of.keys(),
                    of.rows(),
                    of.bytes(),
                    of.table().key().toString(),
                    of.table().subKey().map(Schema::toString),
                    of.table().value().toString());
        }
    }

    private final Path folder;
    private final StoredState state;
    private final long budgetBytes;

    StateReader(Path folder, long budgetBytes) {
        this(folder, StoredState.read(folder), budgetBytes);
    }

    private StateReader(Path folder, StoredState state, long budgetBytes) {
        this.folder = folder;
        this.state = state;
        this.budgetBytes = budgetBytes;
        if (state.tables().isEmpty()) {
            state.close();
            throw new WeirException("The folder " + folder + " holds no state. Name the folder that the run used.");
        }
    }

    /** Opens a folder and checks every checksum in it. What follows works within a quarter of the heap. */
    public static StateReader open(Path folder) {
        return new StateReader(folder, defaultBudgetBytes());
    }

    /** The same, within about so much memory, on the heap and beside it. */
    public static StateReader open(Path folder, long memoryBytes) {
        StoredState state = StoredState.read(folder).within(memoryBytes);
        return new StateReader(folder, state, state.scanBytes());
    }

    /** Reads a commit that is open already, and closes it in turn. */
    public static StateReader of(StoredState state) {
        return new StateReader(state.folder(), state, state.scanBytes());
    }

    static long defaultBudgetBytes() {
        return Runtime.getRuntime().maxMemory() / 8;
    }

    public List<Table> tables() {
        return state.tables();
    }

    public Table table(String name) {
        return state.table(name);
    }

    /** Whether the run has read its input to the end, and so will not be resumed. */
    public boolean isFinished() {
        return Ledger.isFinishedIn(state, folder);
    }

    TableSummary summarize(String name) {
        Table table = table(name);
        long rows = 0;
        long bytes = 0;
        for (Iterator<LiveRows> batches = state.scan(name, budgetBytes); batches.hasNext(); ) {
            LiveRows batch = batches.next();
            rows += batch.size();
            bytes += IntStream.range(0, batch.size()).mapToLong(batch::bytes).sum();
        }
        return new TableSummary(table, table.subKey().isEmpty() ? rows : countKeys(table, rows, bytes), rows, bytes);
    }

    private long countKeys(Table table, long rows, long bytes) {
        TableCodec codec = new TableCodec(table);
        long count = 0;
        for (Share share : Share.within(budgetBytes, rows, bytes)) {
            Set<ByteBuffer> seen = new HashSet<>();
            forEachKey(
                    codec,
                    key -> Optional.of(codec.identityOf(key))
                            .filter(share::holds)
                            .ifPresent(seen::add));
            count += seen.size();
        }
        return count;
    }

    /** The summaries of all tables, with the columns {@code table, kind, keys, rows, bytes, key, sub_key, value}. */
    public Frame list() {
        MemoryTable<String, Listing> rows = new MemoryTable<>("tables", DataType.STRING, DataType.of(Listing.class));
        tables().forEach(table -> rows.add(table.name(), new Listing(summarize(table.name()))));
        return Frame.of(rows)
                .sql(
                        "SELECT _key AS \"table\", * EXCLUDE (_key) FROM tables ORDER BY starts_with(_key, 'weir_'), _key");
    }

    /** A whole table. The frame serves until this reader is closed. */
    public Frame frame(String name) {
        Table table = table(name);
        // The engine reads some of its own tables back in the order of their rows, which a scan does not keep.
        return table.kind() == Table.Kind.SYSTEM
                ? frameOf(table, () -> new TableCodec(table).puts(rows(name)))
                : StateTables.of(state).frame(name);
    }

    /** Streams a table's rows, without its classes: a record comes as a {@link dev.weir.type.Row}. */
    public Iterator<StoredRow> rows(String name) {
        Table table = table(name);
        return table.kind() == Table.Kind.SYSTEM && !name.equals(Rejection.TABLE)
                ? state.rows(name).iterator()
                : rows(new TableCodec(table), any -> true);
    }

    /** Writes every table to a new or empty folder, from which {@link StateEditor#importAll} can rebuild this one. */
    public void exportAll(Path directory, FileFormat format) {
        ExportedFolder.write(this, directory, format);
    }

    /** The other tables are there for their names alone, and are empty. */
    private Frame frameOf(Table table, Supplier<Iterator<Block>> blocks) {
        return StateTables.of(
                        tables(),
                        name -> !name.equals(table.name())
                                ? Collections.emptyIterator()
                                : Lazily.flatten(
                                        blocks.get(),
                                        block -> List.of(LiveRows.of(table, block))
                                                .iterator()))
                .frame(table.name());
    }

    /**
     * The rows of one key, in order. The frame serves until this reader is closed.
     *
     * @param key text, a number or a time as it is, and anything with parts as JSON
     */
    public Frame get(String name, String key) {
        return find(name, key).orElseThrow(() -> new WeirException("The state " + name + " has no key " + key + "."));
    }

    /** Like {@link #get}, but empty if the key has no rows. */
    public Optional<Frame> find(String name, String key) {
        Table table = table(name);
        TableCodec codec = new TableCodec(table);
        Supplier<Iterator<StoredRow>> rows = rowsOfKey(codec, key);
        Iterator<Block> blocks = codec.puts(rows.get());
        if (!blocks.hasNext()) {
            return Optional.empty();
        }
        // Most keys fit one block, which spares the query its own searches of the whole table.
        List<Block> first = List.of(blocks.next());
        Frame found = frameOf(table, blocks.hasNext() ? () -> codec.puts(rows.get()) : first::iterator);
        return Optional.of(found.sql("SELECT * FROM \"" + found.name() + "\" ORDER BY ALL"));
    }

    /** What a user knows as a broadcast table's key is stored as its sub-key. */
    private Supplier<Iterator<StoredRow>> rowsOfKey(TableCodec codec, String text) {
        Table table = codec.table;
        boolean isShared = table.kind() == Table.Kind.BROADCAST;
        Schema schema = isShared ? table.subKey().orElseThrow() : table.key();
        Object key = new KeyText(table.name(), schema.toDataType()).parse(text);
        KeyEquality<Object> equality = KeyEquality.of(schema.toDataType());
        Predicate<Object> isWanted = other -> equality.equal(key, other);
        return isShared
                ? () -> Lazily.flatten(
                        rows(codec, any -> true),
                        row -> Stream.of(row)
                                .filter(it -> isWanted.test(requireNonNull(it.subKey())))
                                .iterator())
                : () -> rows(codec, isWanted);
    }

    /** Decodes all that is stored in a table. */
    public void verify(String name) {
        TableCodec codec = new TableCodec(table(name));
        state.replay(name::equals, block -> {
            try {
                codec.verify(block);
            } catch (RuntimeException unreadable) {
                throw new WeirException(
                        "The table " + name + " in " + folder + " has a row that does not fit its schema."
                                + " Restore a backup. " + RecordException.describe(unreadable),
                        unreadable);
            }
        });
    }

    /**
     * Copies this commit to a new or empty folder, which a run can then use as it is.
     */
    public void backUp(Path destination) {
        state.copyTo(destination);
    }

    /** A key is given once for each of its rows. */
    void forEachKey(TableCodec codec, Consumer<Object> action) {
        Codec<Object> keys = Codec.of(codec.table.key().toDataType());
        state.scan(codec.table.name(), budgetBytes).forEachRemaining(batch -> {
            for (int row = 0; row < batch.size(); row++) {
                action.accept(keys.read(batch.key(row)));
            }
        });
    }

    Iterator<StoredRow> rows(TableCodec codec, Predicate<Object> wantedKeys) {
        return codec.scan(state, budgetBytes, wantedKeys);
    }

    Map<String, Owner> owners() {
        return Owner.allIn(state, folder);
    }

    @Override
    public void close() {
        state.close();
    }
}
