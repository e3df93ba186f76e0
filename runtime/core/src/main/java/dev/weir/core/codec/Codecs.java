package dev.weir.core.codec;

import dev.weir.type.CustomType;
import dev.weir.type.DataType;
import dev.weir.type.EnumType;
import dev.weir.type.Field;
import dev.weir.type.ListType;
import dev.weir.type.MapType;
import dev.weir.type.NullableType;
import dev.weir.type.OptionalType;
import dev.weir.type.RecordType;
import dev.weir.type.ScalarType;
import dev.weir.type.SetType;
import dev.weir.type.UnionType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds the codec of a type from those of its parts. */
final class Codecs implements DataType.Visitor<Codec<?>> {
    @SuppressWarnings("unchecked")
    private static Codec<Object> of(DataType<?> type) {
        return (Codec<Object>) Codec.of(type);
    }

    @Override
    public Codec<?> visitScalar(ScalarType<?> type) {
        return ScalarCodec.of(type.kind());
    }

    @Override
    public Codec<?> visitEnum(EnumType<?> type) {
        return new OfEnum(type);
    }

    @Override
    public Codec<?> visitRecord(RecordType<?> type) {
        return new OfRecord(type);
    }

    @Override
    public Codec<?> visitUnion(UnionType<?> type) {
        return new OfUnion(type, type.variants().stream().map(Codecs::of).toList());
    }

    @Override
    public Codec<?> visitList(ListType<?> type) {
        return new OfList(type, of(type.element()));
    }

    @Override
    public Codec<?> visitSet(SetType<?> type) {
        return new OfSet(type, of(type.element()));
    }

    @Override
    public Codec<?> visitMap(MapType<?, ?> type) {
        return new OfMap(type, of(type.key()), of(type.value()));
    }

    @Override
    public Codec<?> visitOptional(OptionalType<?> type) {
        return new OfOptional(of(type.element()));
    }

    @Override
    public Codec<?> visitNullable(NullableType<?> type) {
        return new OfNullable(of(type.element()));
    }

    @Override
    public Codec<?> visitCustom(CustomType<?> type) {
        return new OfCustom<>(type);
    }

    private static int readCount(ByteReader in) {
        return in.readBelow(Integer.MAX_VALUE);
    }

    private static void writeAll(Collection<?> values, Codec<Object> element, ByteWriter out) {
        out.writeVarInt(values.size());
        for (Object value : values) {
            element.write(value, out);
        }
    }

    private static <C extends Collection<Object>> C readAll(C values, Codec<Object> element, ByteReader in) {
        for (int left = readCount(in); left > 0; left--) {
            values.add(element.read(in));
        }
        return values;
    }

    private record OfEnum(EnumType<?> type) implements Codec<Object> {
        @Override
        public void write(Object value, ByteWriter out) {
            out.writeVarInt(type.indexOf(value));
        }

        @Override
        public Object read(ByteReader in) {
            return type.constants().get(in.readBelow(type.constants().size()));
        }
    }

    private static final class OfRecord implements Codec<Object> {
        private final RecordType<?> type;
        private final Field[] fields;
        private final List<Codec<Object>> codecs = new ArrayList<>();
        private final Unrolled writing;
        private final Unrolled reading;

        OfRecord(RecordType<?> type) {
            this.type = type;
            this.fields = type.fields().toArray(new Field[0]);
            for (Field field : fields) {
                codecs.add(Codecs.of(field.type()));
            }
            this.writing = new Unrolled(type, "write", () -> FieldLoops.write(type, codecs));
            this.reading = new Unrolled(type, "read", () -> FieldLoops.read(type, codecs));
        }

        @Override
        @SuppressWarnings("NullAway") // A field that may be null has a codec that takes null.
        public void write(Object record, ByteWriter out) {
            Unrolled.Code code = writing.ifHot();
            if (code != null) {
                code.toObject(record, out);
                return;
            }
            for (int i = 0; i < fields.length; i++) {
                codecs.get(i).write(fields[i].get(record), out);
            }
        }

        @Override
        public Object read(ByteReader in) {
            Unrolled.Code code = reading.ifHot();
            if (code != null) {
                return code.toObject(type, in);
            }
            Object[] values = new Object[fields.length];
            for (int i = 0; i < values.length; i++) {
                values[i] = codecs.get(i).read(in);
            }
            return type.create(values);
        }
    }

    private record OfUnion(UnionType<?> type, List<Codec<Object>> variants) implements Codec<Object> {
        @Override
        public void write(Object value, ByteWriter out) {
            int index = type.indexOf(value);
            out.writeVarInt(index);
            variants.get(index).write(value, out);
        }

        @Override
        public Object read(ByteReader in) {
            return variants.get(in.readBelow(variants.size())).read(in);
        }
    }

    private record OfList(ListType<?> type, Codec<Object> element) implements Codec<List<?>> {
        @Override
        public void write(List<?> values, ByteWriter out) {
            writeAll(values, element, out);
        }

        @Override
        public List<?> read(ByteReader in) {
            return new Frozen.OfList(type, readAll(new ArrayList<>(), element, in));
        }
    }

    private record OfSet(SetType<?> type, Codec<Object> element) implements Codec<Set<?>> {
        @Override
        public void write(Set<?> values, ByteWriter out) {
            writeAll(values, element, out);
        }

        @Override
        public Set<?> read(ByteReader in) {
            return new Frozen.OfSet(type, readAll(new LinkedHashSet<>(), element, in));
        }
    }

    private record OfMap(MapType<?, ?> type, Codec<Object> key, Codec<Object> value) implements Codec<Map<?, ?>> {
        @Override
        public void write(Map<?, ?> map, ByteWriter out) {
            out.writeVarInt(map.size());
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                key.write(entry.getKey(), out);
                value.write(entry.getValue(), out);
            }
        }

        @Override
        public Map<?, ?> read(ByteReader in) {
            Map<Object, Object> map = new LinkedHashMap<>();
            for (int left = readCount(in); left > 0; left--) {
                map.put(key.read(in), value.read(in));
            }
            return new Frozen.OfMap(type, map);
        }
    }

    private record OfOptional(Codec<Object> element) implements Codec<Optional<?>> {
        @Override
        public void write(Optional<?> value, ByteWriter out) {
            out.writeBoolean(value.isPresent());
            if (value.isPresent()) {
                element.write(value.get(), out);
            }
        }

        @Override
        public Optional<?> read(ByteReader in) {
            return in.readBoolean() ? Optional.of(element.read(in)) : Optional.empty();
        }
    }

    private record OfNullable(Codec<Object> element) implements Codec<Object> {
        @Override
        public void write(@Nullable Object value, ByteWriter out) {
            out.writeBoolean(value != null);
            if (value != null) {
                element.write(value, out);
            }
        }

        @Override
        @SuppressWarnings("NullAway") // Null is a value of this type.
        public @Nullable Object read(ByteReader in) {
            return in.readBoolean() ? element.read(in) : null;
        }
    }

    private record OfCustom<T>(CustomType<T> type) implements Codec<T> {
        @Override
        public void write(T value, ByteWriter out) {
            out.writeSizedBytes(type.toBytes(value));
        }

        @Override
        public T read(ByteReader in) {
            return type.fromBytes(in.readSizedBytes());
        }
    }
}
