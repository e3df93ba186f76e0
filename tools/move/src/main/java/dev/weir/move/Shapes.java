package dev.weir.move;

import dev.weir.core.codec.Codec;
import dev.weir.core.operator.Alarm;
import dev.weir.core.operator.Timeline;
import dev.weir.core.plan.StateSpec;
import dev.weir.flink.stage.SourceStage;
import dev.weir.flink.state.Column;
import dev.weir.flink.state.Notes;
import dev.weir.flink.task.Layout;
import dev.weir.store.Table;
import dev.weir.type.DataType;
import dev.weir.type.Row;
import dev.weir.type.RowType;
import dev.weir.type.Schema;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.flink.api.common.state.OperatorStateStore;

/** A table as the folder stores it, and as a {@link dev.weir.flink.state.Shard} wants it. Both forms of a value have the same bytes. */
final class Shapes {
    private Shapes() {}

    /** Without the user's classes, but with the runner's own for timers and for places in a timeline. */
    static StateSpec specOf(Table table) {
        StateSpec.Kind kind = table.kind() == Table.Kind.SYSTEM
                ? StateSpec.Kind.VALUE
                : StateSpec.Kind.valueOf(table.kind().name());
        DataType<?> subKey = table.subKey().map(Schema::toDataType).orElse(null);
        DataType<?> value = table.value().toDataType();
        return switch (kind) {
            case EVENT_TIMER, PROCESSING_TIMER ->
                new StateSpec(table.name(), kind, null, DataType.of(Alarm.Setting.class));
            case LIST, TIMELINE ->
                new StateSpec(
                        table.name(),
                        kind,
                        DataType.LONG.equals(subKey) ? subKey : DataType.of(Timeline.Moment.class),
                        value);
            case VALUE, MAP, BROADCAST -> new StateSpec(table.name(), kind, subKey, value);
        };
    }

    static Table tableOf(Layout.Entry entry) {
        Table.Kind kind = Table.Kind.valueOf(entry.kind().name());
        Schema key = kind == Table.Kind.BROADCAST ? DataType.INT.schema() : Schema.parse(entry.key());
        return new Table(
                entry.name(),
                kind,
                key,
                entry.subKey().map(Schema::parse),
                Schema.parse(entry.value()),
                entry.valueColumn());
    }

    /** One of the engine's own, which have no sub-keys. */
    static Table systemTableOf(String name, Layout.Entry entry) {
        return new Table(
                name, Table.Kind.SYSTEM, Schema.parse(entry.key()), Optional.empty(), Schema.parse(entry.value()));
    }

    /** The column of {@link SourceStage.Bookmark}s for a source's table, as rows of a split and its progress. */
    static RowType bookmarksOf(Table splits) {
        return RowType.builder()
                .field("split", DataType.STRING)
                .field("progress", splits.value().toDataType())
                .build();
    }

    static Notes<Row> bookmarksIn(OperatorStateStore store, Table splits) {
        return new Notes<>(store, Column.of(SourceStage.SPLITS, bookmarksOf(splits)));
    }

    /** Turns values of one type into those of another with the same schema. */
    static UnaryOperator<Object> recast(DataType<?> from, DataType<?> to) {
        if (from.equals(to)) {
            return value -> value;
        }
        Codec<Object> writing = codecOf(from);
        Codec<Object> reading = codecOf(to);
        return value -> reading.decode(writing.encode(value));
    }

    @SuppressWarnings("unchecked")
    static Codec<Object> codecOf(DataType<?> type) {
        return (Codec<Object>) Codec.of(type);
    }
}
