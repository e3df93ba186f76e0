package dev.weir.jdbc;

import static java.util.Objects.requireNonNull;

import dev.weir.connector.ExternalStore;
import dev.weir.connector.Foothold;
import dev.weir.connector.Preparer;
import dev.weir.connector.Sink;
import dev.weir.connector.SinkHistory;
import dev.weir.connector.SinkWriter;
import dev.weir.error.PipelineException;
import dev.weir.stream.Entry;
import dev.weir.type.DataType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The sink of one table, or of all the external states in one database. */
final class TableSink<T> implements Sink<T> {
    private final Database database;
    private final List<Target> targets;

    /** The tables as they were found on opening. On a cluster, the copies that only prepare output look for themselves. */
    private transient volatile @Nullable List<Mapping> mappings;

    private TableSink(Database database, List<Target> targets) {
        this.database = database;
        this.targets = targets;
    }

    static Sink<byte[]> ofStates(Database database, List<ExternalStore.Binding> states) {
        Set<String> names =
                database.dialect() instanceof Sqlite ? new TreeSet<>(String.CASE_INSENSITIVE_ORDER) : new HashSet<>();
        for (ExternalStore.Binding state : states) {
            if (!names.add(state.table().name())) {
                throw new PipelineException(
                        "Two states live in the table " + state.table().name() + ". Give each a table of its own.");
            }
        }
        return new TableSink<>(
                database,
                states.stream()
                        .map(state -> new Target(
                                (DatabaseTable) state.table(), Target.Use.STATE, state.keyType(), state.valueType()))
                        .toList());
    }

    static <T> Sink<T> ofElements(Target target) {
        return new TableSink<>(target.table().store(), List.of(new Shape(target).target));
    }

    /** It leaves out the server, which may move. The markers tell whether the database is still the same. */
    @Override
    public String destination() {
        return targets.get(0).use() == Target.Use.STATE
                ? "the tables of external state"
                : "the table " + targets.get(0).name();
    }

    @Override
    public Preparer<T> preparer(DataType<T> type) {
        return new Preparer<>() {
            private final ByteArrayOutputStream unit = new ByteArrayOutputStream();

            @Override
            public void add(T element) throws IOException {
                unit.writeBytes(editOf(element));
            }

            @Override
            public byte[] take() {
                byte[] taken = unit.toByteArray();
                unit.reset();
                return taken;
            }
        };
    }

    private byte[] editOf(Object element) throws IOException {
        return switch (targets.get(0).use()) {
            case APPEND, UPSERT -> editOf(element, element);
            case MIRROR ->
                editOf(((Entry<?, ?>) element).key(), ((Optional<?>) ((Entry<?, ?>) element).value()).orElse(null));
            case STATE, LOOK_UP -> (byte[]) element;
        };
    }

    private byte[] editOf(Object key, @Nullable Object value) throws IOException {
        if (mappings == null) {
            try (Session session = new Session(database, true)) {
                inspect(session);
            }
        }
        Mapping table = requireNonNull(mappings).get(0);
        Shape shape = table.shape();
        table.checkKey(key);
        if (value != null) {
            table.checkValue(value);
        }
        return new Edit(shape.id, shape.keyTexts(key), Optional.empty(), shape.valueTexts(value)).toBytes();
    }

    @Override
    public SinkWriter open(Optional<SinkHistory> history) throws IOException {
        Session session = new Session(database, true);
        return new TableWriter(session, inspect(session), history);
    }

    private List<Mapping> inspect(Session session) throws IOException {
        List<Mapping> tables = new ArrayList<>();
        for (Target target : targets) {
            tables.add(Inspection.of(session, new Shape(target)));
        }
        mappings = tables;
        return tables;
    }

    @Override
    public boolean keepsPositions() {
        return true;
    }

    @Override
    public Optional<Foothold> foothold() throws IOException {
        try (Session session = new Session(database, true)) {
            return session.inTransaction(
                    new Markers(session, targets.stream().map(Target::name).toList())::foothold);
        }
    }
}
