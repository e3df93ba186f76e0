package dev.weir.engine.commit;

import dev.weir.core.codec.ByteWriter;
import dev.weir.core.codec.Codec;
import dev.weir.store.Block;
import dev.weir.store.Table;
import dev.weir.type.DataType;
import java.util.List;
import java.util.Optional;

/**
 * A row of {@code weir_rejected}.
 *
 * @param place where the record came from, or which timer's call failed
 * @param text the record as it stood in the input; for a result that no record stands behind, its text form
 */
public record Rejection(String step, Reason reason, String place, String text, String cause) {
    public static final String TABLE = "weir_rejected";

    public enum Reason {
        FAILED,
        LATE
    }

    /** The table's key: the run that rejected the record, counted from 1, and its number within that run. */
    public record Id(long run, long number) {}

    /** About how much memory it takes until it is committed. */
    public long weight() {
        return 128L + place.length() + text.length() + cause.length();
    }

    static Table table() {
        return new Table(
                TABLE,
                Table.Kind.SYSTEM,
                DataType.of(Id.class).schema(),
                Optional.empty(),
                DataType.of(Rejection.class).schema());
    }

    static Block encode(List<Rejection> rejections, long run, long firstNumber) {
        Codec<Id> ids = Codec.of(DataType.of(Id.class));
        Codec<Rejection> rows = Codec.of(DataType.of(Rejection.class));
        ByteWriter keys = new ByteWriter(64);
        ByteWriter values = new ByteWriter(1024);
        long number = firstNumber;
        for (Rejection rejection : rejections) {
            ids.write(new Id(run, number++), keys);
            rows.write(rejection, values);
        }
        return new Block(TABLE, Block.Op.PUT, rejections.size(), keys.toByteArray(), new byte[0], values.toByteArray());
    }
}
