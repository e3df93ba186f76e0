package dev.weir.sql;

import dev.weir.store.LiveRows;
import dev.weir.store.Table;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A table that SQL can read. */
final class Source {
    private final String name;
    private final Table table;
    private final List<Table> folder;
    private final Supplier<Iterator<LiveRows>> rows;

    /** Made when first needed, since a query reads few of a long pipeline's tables. */
    private volatile @Nullable Layout declared;

    private volatile @Nullable Layout fitted;

    Source(String name, Table table, List<Table> folder, Supplier<Iterator<LiveRows>> rows) {
        this.name = name;
        this.table = table;
        this.folder = folder;
        this.rows = rows;
    }

    String name() {
        return name;
    }

    String storedName() {
        return table.name();
    }

    boolean isListed() {
        return !EngineTables.isHidden(table);
    }

    Layout layout() {
        Layout known = fitted != null ? fitted : declared;
        if (known == null) {
            known = new Layout(table, folder);
            declared = known;
        }
        return known;
    }

    Iterator<LiveRows> scan() {
        return rows.get();
    }

    /** Reads the table once, if some column's type depends on its values. */
    synchronized void fitLayout(Execution execution) {
        if (isFitted()) {
            return;
        }
        Layout fitting = new Layout(table, folder);
        Optional<PairHashes> pairs = PairHashes.of(table);
        scan().forEachRemaining(batch -> {
            execution.requireNotCancelled();
            fitting.observe(batch);
            pairs.ifPresent(hashes -> hashes.observe(batch));
        });
        if (pairs.filter(PairHashes::explainAllTimes).isPresent()) {
            fitting.hideTime();
        }
        fitted = fitting;
    }

    /** Whether a query may name this table. It errs on the side of yes. */
    boolean appearsIn(String query) {
        String text = query.toLowerCase(Locale.ROOT);
        return name.contains("\"") || name.contains("'") || text.contains(name.toLowerCase(Locale.ROOT));
    }

    boolean isFitted() {
        return fitted != null || !layout().adapts();
    }
}
