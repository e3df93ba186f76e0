package dev.weir.engine.state;

import dev.weir.core.codec.ByteReader;
import dev.weir.core.codec.ByteWriter;
import dev.weir.core.operator.Timeline.Moment;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A timeline's pages are runs of neighbours, labelled with their last place. No entry in memory lies within a run. */
final class TimelinePages extends Pages {
    private static final Comparator<Moment> ORDER =
            Comparator.comparingLong(Moment::time).thenComparingLong(Moment::sequence);

    private final NavigableSet<Moment> directory = new TreeSet<>(ORDER);
    private final Parcel run = new Parcel();
    private Moment endOfRun = new Moment(0, 0);

    TimelinePages(SpilledTable table, SpilledKey key) {
        super(table, key);
    }

    @Override
    void stow(Parcel row) {
        Moment place = TimelineTable.placeOf(table.subKeyOf(row));
        if (run.rows >= table.rowsPerPage() || isBefore(directory.higher(endOfRun), place)) {
            seal();
        }
        run.add(row);
        endOfRun = place;
    }

    @Override
    void seal() {
        if (run.rows > 0) {
            putPage(labelOf(endOfRun), run);
            directory.add(endOfRun);
            run.clear();
        }
    }

    @Override
    void fetch(Object subKey) {
        fetchFrom(TimelineTable.placeOf(subKey), null);
    }

    /** Reads the page with the first entry from {@code place} on, unless {@code nearest}, which is in memory, is nearer. */
    void fetchFrom(Moment place, @Nullable Moment nearest) {
        Moment page = directory.ceiling(place);
        if (page != null && (nearest == null || isBefore(page, nearest))) {
            take(page);
        }
    }

    /** The same for the last entry before {@code place}, which is an entry in memory, or null for the end. */
    void fetchBefore(@Nullable Moment place, @Nullable Moment nearest) {
        Moment page = place != null ? directory.lower(place) : directory.isEmpty() ? null : directory.last();
        if (page != null && (nearest == null || isBefore(nearest, page))) {
            take(page);
        }
    }

    private void take(Moment page) {
        directory.remove(page);
        takePage(labelOf(page));
    }

    private static boolean isBefore(@Nullable Moment a, Moment b) {
        return a != null && ORDER.compare(a, b) < 0;
    }

    private static byte[] labelOf(Moment page) {
        return ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(page.time())
                .putLong(page.sequence())
                .array();
    }

    @Override
    void writeDirectory(ByteWriter out) {
        super.writeDirectory(out);
        for (Moment page : directory) {
            out.writeSignedVarLong(page.time());
            out.writeSignedVarLong(page.sequence());
        }
    }

    @Override
    void readDirectory(ByteReader in) {
        super.readDirectory(in);
        while (in.hasRemaining()) {
            directory.add(new Moment(in.readSignedVarLong(), in.readSignedVarLong()));
        }
    }

    @Override
    void emptied() {
        directory.clear();
    }
}
