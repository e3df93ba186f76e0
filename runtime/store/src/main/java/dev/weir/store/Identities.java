package dev.weir.store;

import dev.weir.core.codec.ByteWriter;
import dev.weir.core.codec.Codec;
import dev.weir.core.codec.KeyEquality;
import dev.weir.core.codec.Skipper;
import dev.weir.type.DataType;
import dev.weir.type.EnumType;
import dev.weir.type.RecordType;
import dev.weir.type.ScalarType;

/** Gives rows bytes that are equal exactly when their keys are. For most types those are the stored bytes. */
final class Identities {
    private static final Skipper SIZED = Skipper.of(DataType.BYTES);

    private Identities() {}

    static EncodedColumn of(EncodedColumn stored, int rows, DataType<Object> type) {
        if (hasOneSpelling(type)) {
            return stored;
        }
        Codec<Object> codec = Codec.of(type);
        KeyEquality<Object> equality = KeyEquality.of(type);
        ByteWriter out = new ByteWriter(stored.bytes.length);
        for (int row = 0; row < rows; row++) {
            out.writeSizedBytes(equality.canonical(codec.read(stored.reader(row))));
        }
        return EncodedColumn.split(out.toByteArray(), rows, SIZED);
    }

    /** Each key followed by its sub-key. No key's bytes begin another's, so the pair is unambiguous. */
    static EncodedColumn join(EncodedColumn keys, EncodedColumn subKeys, int rows) {
        ByteWriter out = new ByteWriter(keys.bytes.length + subKeys.bytes.length + rows);
        for (int row = 0; row < rows; row++) {
            out.writeVarInt(keys.length(row) + subKeys.length(row));
            out.writeBytes(keys.bytes, keys.start(row), keys.length(row));
            out.writeBytes(subKeys.bytes, subKeys.start(row), subKeys.length(row));
        }
        return EncodedColumn.split(out.toByteArray(), rows, SIZED);
    }

    private static boolean hasOneSpelling(DataType<?> type) {
        if (type instanceof RecordType<?> record) {
            return record.fields().stream().allMatch(field -> hasOneSpelling(field.type()));
        }
        return type instanceof ScalarType<?> scalar
                ? scalar.kind() != ScalarType.Kind.DECIMAL
                : type instanceof EnumType;
    }
}
