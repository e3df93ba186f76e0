package dev.weir.sql;

import dev.weir.sql.StructShape.Member;
import dev.weir.type.CustomType;
import dev.weir.type.DataType;
import dev.weir.type.EnumType;
import dev.weir.type.Field;
import dev.weir.type.ListType;
import dev.weir.type.MapType;
import dev.weir.type.NullableType;
import dev.weir.type.OptionalType;
import dev.weir.type.RecordType;
import dev.weir.type.Row;
import dev.weir.type.ScalarType;
import dev.weir.type.SetType;
import dev.weir.type.UnionType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Builds a new shape for a class-free type. {@link Binder} goes the other way. */
final class Shapes implements DataType.Visitor<Shape> {
    /** The member of a union's struct that names the variant. */
    static final String TAG = "type";

    static Shape of(DataType<?> type) {
        return type.accept(new Shapes());
    }

    /** The shape of a record in which some fields are milliseconds since 1970. */
    static Shape of(RecordType<?> type, Set<String> times) {
        if (type.fields().isEmpty()) {
            return new ConvertedShape(of(DataType.BOOLEAN), record -> true);
        }
        return new StructShape(type.fields().stream()
                .map(field -> new Member(field.name(), of(field, times), field::get))
                .toList());
    }

    static Shape of(Field field, Set<String> times) {
        return times.contains(field.name()) ? ScalarShape.millis() : of(field.type());
    }

    static boolean mayBeAbsent(DataType<?> type) {
        return type instanceof OptionalType || type instanceof NullableType;
    }

    @Override
    public Shape visitScalar(ScalarType<?> type) {
        return ScalarShape.of(type.kind());
    }

    @Override
    public Shape visitEnum(EnumType<?> type) {
        return of(DataType.STRING);
    }

    @Override
    public Shape visitRecord(RecordType<?> type) {
        return of(type, Set.of());
    }

    /** SQL's own unions survive neither Parquet nor JDBC. */
    @Override
    public Shape visitUnion(UnionType<?> type) {
        List<Member> members = new ArrayList<>();
        members.add(new Member(TAG, of(DataType.STRING), Shapes::variantOf));
        for (RecordType<?> variant : type.variants()) {
            members.add(new Member(
                    variant.name(), of(variant), row -> variantOf(row).equals(variant.name()) ? row : null));
        }
        return new StructShape(members);
    }

    @Override
    public Shape visitList(ListType<?> type) {
        return ListShape.of(of(type.element()));
    }

    @Override
    public Shape visitSet(SetType<?> type) {
        return ListShape.of(of(type.element()));
    }

    /** The keys of an SQL map are never null, and differ by SQL's idea of equality. */
    @Override
    public Shape visitMap(MapType<?, ?> type) {
        boolean plainKeys = type.key() instanceof EnumType
                || (type.key() instanceof ScalarType<?> scalar
                        && !Set.of(DataType.DECIMAL, DataType.FLOAT, DataType.DOUBLE, DataType.BYTES)
                                .contains(scalar));
        return ListShape.ofEntries(of(type.key()), of(type.value()), plainKeys);
    }

    @Override
    public Shape visitOptional(OptionalType<?> type) {
        return new ConvertedShape(present(type.element()), optional -> ((Optional<?>) optional).orElse(null));
    }

    @Override
    public Shape visitNullable(NullableType<?> type) {
        return present(type.element());
    }

    @Override
    public Shape visitCustom(CustomType<?> type) {
        return of(DataType.BYTES);
    }

    /** SQL has one null, so what may itself be absent is kept in a list of one. */
    private static Shape present(DataType<?> type) {
        return mayBeAbsent(type) ? new ConvertedShape(ListShape.of(of(type)), value -> List.of(value)) : of(type);
    }

    private static String variantOf(Object row) {
        return ((Row) row).type().name();
    }
}
