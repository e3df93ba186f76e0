package dev.weir.jdbc;

import dev.weir.connector.Delivery;
import dev.weir.connector.Foothold;
import dev.weir.connector.SinkHistory;
import dev.weir.core.codec.Codec;
import dev.weir.error.WeirException;
import dev.weir.spi.Fingerprint;
import dev.weir.type.DataType;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;

/**
 * A writer's rows in {@code weir_commits}, one for each of its tables. A row says which delivery the table last got,
 * where the sources then stood, and which writer may make the next. Every method runs within a transaction.
 */
final class Markers {
    static final String TABLE = "weir_commits";

    private static final Codec<Map<String, Fingerprint>> RECEIPT =
            Codec.of(DataType.mapOf(DataType.STRING, DataType.of(Fingerprint.class)));

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Row(String writer, Fingerprint fingerprint, byte[] positions) {}

    private final Session session;
    private final List<String> tables;
    private final String writer = UUID.randomUUID().toString();

    /** What the state folder takes each table's fingerprint to be. It keeps those of tables that are no longer written. */
    private final Map<String, Fingerprint> known = new TreeMap<>();

    /** The deliveries that come again although a later one has arrived. */
    private final Set<Fingerprint> overtaken = new HashSet<>();

    Markers(Session session, List<String> tables) {
        this.session = session;
        this.tables = tables.stream().sorted().toList();
    }

    static boolean recordsCommits(Session session, String table) throws SQLException {
        return new Markers(session, List.of(table)).foothold().isPresent();
    }

    /** A statement for the user to run. */
    static String forgetting(String table) {
        return "DELETE FROM " + TABLE + " WHERE table_name = '" + table.replace("'", "''") + "';";
    }

    /** Refuses tables that are not where the state folder left them, and otherwise fences out their last writer. */
    void claim(Optional<SinkHistory> history) throws SQLException {
        Optional<SinkHistory> resumed = history.filter(past -> !past.startingOver());
        resumed.ifPresent(past -> known.putAll(RECEIPT.decode(past.receipt())));
        List<Fingerprint> inDoubt = resumed.stream()
                .flatMap(past -> past.unconfirmed().stream())
                .map(Fingerprint::of)
                .toList();
        if (!exists()) {
            session.execute(session.dialect.creating(TABLE
                    + " (table_name text PRIMARY KEY, writer text NOT NULL, history text NOT NULL, epoch bigint NOT NULL,"
                    + " sequence bigint NOT NULL, digest bigint NOT NULL, positions "
                    + session.dialect.typeFor(Kind.BYTES) + " NOT NULL)"));
        }
        for (String table : tables) {
            session.execute(
                    "INSERT INTO " + TABLE
                            + " VALUES (?, ?, '', 0, 0, 0, ?) ON CONFLICT (table_name) DO UPDATE SET writer = excluded.writer",
                    table,
                    writer,
                    new byte[0]);
            Fingerprint found = read(table).fingerprint();
            if (!found.equals(expected(table)) && !inDoubt.contains(found)) {
                throw mismatch(table, found);
            }
            overtaken.addAll(inDoubt.subList(0, Math.max(0, inDoubt.indexOf(found))));
        }
    }

    boolean isOvertaken(Fingerprint delivery) {
        return overtaken.contains(delivery);
    }

    /** The compare of compare-and-set: locks the markers, and returns whether this delivery has arrived before. */
    boolean hasArrived(Fingerprint delivery) throws SQLException {
        boolean arrived = false;
        for (String table : tables) {
            Row row = read(table);
            if (!row.writer().equals(writer)) {
                throw fencedOut(table);
            } else if (!row.fingerprint().equals(expected(table))
                    && !row.fingerprint().equals(delivery)) {
                throw mismatch(table, row.fingerprint());
            }
            arrived |= row.fingerprint().equals(delivery);
        }
        return arrived;
    }

    void set(Fingerprint fingerprint, Delivery delivery) throws SQLException {
        for (String table : tables) {
            session.execute(
                    "UPDATE " + TABLE
                            + " SET history = ?, epoch = ?, sequence = ?, digest = ?, positions = ? WHERE table_name = ?",
                    fingerprint.history(),
                    delivery.marker().epoch(),
                    fingerprint.sequence(),
                    fingerprint.checksum(),
                    delivery.positions(),
                    table);
        }
    }

    /** Notes that the transaction which set this fingerprint has committed. */
    void confirm(Fingerprint fingerprint) {
        tables.forEach(table -> known.put(table, fingerprint));
    }

    byte[] receipt() {
        return RECEIPT.encode(known);
    }

    Optional<Foothold> foothold() throws SQLException {
        Map<String, Fingerprint> fingerprints = new TreeMap<>();
        Row last = null;
        for (String table : exists() ? tables : List.<String>of()) {
            Row row = read(table);
            if (!row.fingerprint().equals(Fingerprint.NONE)) {
                if (last != null && !last.fingerprint().equals(row.fingerprint())) {
                    throw new WeirException(
                            "The tables " + tables
                                    + " record different commits, so no one position fits them all. Restore them from one backup.");
                }
                fingerprints.put(table, row.fingerprint());
                last = row;
            }
        }
        return last == null
                ? Optional.empty()
                : Optional.of(new Foothold(RECEIPT.encode(fingerprints), last.positions()));
    }

    private boolean exists() throws SQLException {
        return !session.dialect.columnsOf(session, TABLE).isEmpty();
    }

    private Row read(String table) throws SQLException {
        Row[] found = {new Row("", Fingerprint.NONE, new byte[0])};
        session.query(
                "SELECT writer, history, sequence, digest, positions FROM " + TABLE + " t WHERE table_name = ?"
                        + session.dialect.locking(),
                row -> found[0] = new Row(
                        row.getString(1),
                        new Fingerprint(row.getString(2), row.getLong(3), row.getLong(4)),
                        row.getBytes(5)),
                table);
        return found[0];
    }

    private Fingerprint expected(String table) {
        return known.getOrDefault(table, Fingerprint.NONE);
    }

    private static WeirException fencedOut(String table) {
        return new WeirException("This process is fenced out of the table " + table
                + ": another has taken it over, or the database was replaced. Run one at a time.");
    }

    private WeirException mismatch(String table, Fingerprint found) {
        Fingerprint expected = expected(table);
        boolean sameHistory = found.history().equals(expected.history());
        String fault;
        if (found.equals(Fingerprint.NONE) || (sameHistory && found.sequence() < expected.sequence())) {
            fault = "is behind this state folder, at delivery " + found.sequence() + " of " + expected.sequence()
                    + ": the database was restored from an old copy, or is another one";
        } else if (sameHistory) {
            fault = "is ahead of this state folder, at delivery " + found.sequence() + " and not " + expected.sequence()
                    + ": the folder is an old copy";
        } else {
            fault = "was written from another state folder, or from one that was lost or discarded";
        }
        String remedies = found.equals(Fingerprint.NONE)
                ? "Use the right database, or start over with --fresh."
                : "To go on from the table, run the pipeline with 'weir state adopt --fresh'. To start over, remove the rows that would count twice, and use --fresh after: "
                        + forgetting(table);
        return new WeirException("The table " + table + " " + fault + ". Nothing was changed. " + remedies);
    }
}
