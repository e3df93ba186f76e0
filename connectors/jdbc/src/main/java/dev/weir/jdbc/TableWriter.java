package dev.weir.jdbc;

import dev.weir.connector.Delivery;
import dev.weir.connector.SinkHistory;
import dev.weir.connector.SinkWriter;
import dev.weir.error.WeirException;
import dev.weir.spi.Fingerprint;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Applies each delivery to its tables in one transaction, together with its markers. */
final class TableWriter implements SinkWriter {
    private final Session session;
    private final Map<Integer, Mapping> byShape = new LinkedHashMap<>();
    private final Markers markers;

    TableWriter(Session session, List<Mapping> tables, Optional<SinkHistory> history) throws IOException {
        this.session = session;
        this.markers = new Markers(
                session,
                tables.stream().map(table -> table.shape().target.name()).toList());
        tables.forEach(table -> byShape.put(table.shape().id, table));
        session.inTransaction(() -> {
            markers.claim(history);
            return markers;
        });
    }

    @Override
    public void deliver(Delivery delivery) throws IOException {
        Fingerprint fingerprint = Fingerprint.of(delivery);
        if (markers.isOvertaken(fingerprint)) {
            markers.confirm(fingerprint);
            return;
        }
        markers.confirm(session.inTransaction(() -> {
            if (!markers.hasArrived(fingerprint)) {
                Map<Integer, List<Edit>> edits = editsOf(delivery);
                Application application = new Application(session);
                for (Mapping table : byShape.values()) {
                    application.apply(table, edits.getOrDefault(table.shape().id, List.of()));
                }
                application.requireWhole();
            }
            markers.set(fingerprint, delivery);
            return fingerprint;
        }));
    }

    private Map<Integer, List<Edit>> editsOf(Delivery delivery) {
        Map<Integer, List<Edit>> edits =
                Edit.readAll(delivery.units()).stream().collect(Collectors.groupingBy(Edit::shape));
        if (!byShape.keySet().containsAll(edits.keySet())) {
            throw new WeirException(
                    "The last run was cut off while it wrote rows for other tables or columns than this pipeline has. Run the earlier pipeline once more, and stop it, before the change.");
        }
        return edits;
    }

    @Override
    public byte[] receipt() {
        return markers.receipt();
    }

    @Override
    public void close() {
        session.close();
    }
}
