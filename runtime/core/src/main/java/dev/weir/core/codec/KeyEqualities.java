package dev.weir.core.codec;

import dev.weir.error.PipelineException;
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
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the equality of a key from those of its parts. */
@SuppressWarnings("NullAway") // A part that may be null has an equality that takes null.
final class KeyEqualities implements DataType.Visitor<KeyPart> {
    private final Place place;

    private KeyEqualities(Place place) {
        this.place = place;
    }

    static KeyPart of(DataType<?> type) {
        if (type instanceof NullableType) {
            throw new PipelineException("The type " + type + " cannot be a key, since a key is never null."
                    + " Filter out the nulls, or use an Optional.");
        }
        return type.accept(new KeyEqualities(new Place(type, "")));
    }

    @Override
    public KeyPart visitScalar(ScalarType<?> type) {
        if (type.kind() == ScalarType.Kind.FLOAT || type.kind() == ScalarType.Kind.DOUBLE) {
            throw new PipelineException("The type " + place.root() + " cannot be a key, since "
                    + (place.path().isEmpty() ? "it" : "its field '" + place.path() + "'")
                    + " holds a floating-point number. Use a long, a BigDecimal or a String.");
        }
        return ScalarKey.of(type);
    }

    @Override
    public KeyPart visitEnum(EnumType<?> type) {
        return new KeyPart() {
            @Override
            void write(Object key, ByteWriter out) {
                out.writeString(name(key));
            }

            @Override
            public int hash(Object key) {
                return KeyEquality.hashLong(name(key).hashCode());
            }

            @Override
            public boolean equal(Object a, Object b) {
                return a.equals(b);
            }

            private String name(Object key) {
                return key instanceof Enum<?> constant ? constant.name() : (String) key;
            }
        };
    }

    @Override
    public KeyPart visitRecord(RecordType<?> type) {
        Field[] fields = type.fields().toArray(new Field[0]);
        KeyPart[] parts = new KeyPart[fields.length];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = fields[i].type().accept(new KeyEqualities(place.field(fields[i].name())));
        }
        return new OfRecord(type, fields, parts);
    }

    @Override
    public KeyPart visitUnion(UnionType<?> type) {
        return new OfUnion(type, type.variants().stream().map(this::visitRecord).toArray(KeyPart[]::new));
    }

    @Override
    public KeyPart visitList(ListType<?> type) {
        return new OfList(type.element().accept(this));
    }

    @Override
    public KeyPart visitSet(SetType<?> type) {
        KeyPart element = type.element().accept(this);
        return new KeyPart() {
            @Override
            void write(Object key, ByteWriter out) {
                writeSorted(((Set<?>) key).stream().map(element::canonical), out);
            }
        };
    }

    @Override
    public KeyPart visitMap(MapType<?, ?> type) {
        KeyPart keys = type.key().accept(this);
        KeyPart values = type.value().accept(this);
        return new KeyPart() {
            @Override
            void write(Object key, ByteWriter out) {
                writeSorted(((Map<?, ?>) key).entrySet().stream().map(this::canonicalEntry), out);
            }

            private byte[] canonicalEntry(Map.Entry<?, ?> entry) {
                ByteWriter out = new ByteWriter(32);
                keys.write(entry.getKey(), out);
                values.write(entry.getValue(), out);
                return out.toByteArray();
            }
        };
    }

    private static void writeSorted(Stream<byte[]> elements, ByteWriter out) {
        List<byte[]> sorted = elements.sorted(Arrays::compareUnsigned).toList();
        out.writeVarInt(sorted.size());
        sorted.forEach(out::writeBytes);
    }

    @Override
    public KeyPart visitOptional(OptionalType<?> type) {
        return new OfAbsent(type.element().accept(this), true);
    }

    @Override
    public KeyPart visitNullable(NullableType<?> type) {
        return new OfAbsent(type.element().accept(this), false);
    }

    @Override
    @SuppressWarnings("unchecked")
    public KeyPart visitCustom(CustomType<?> type) {
        Codec<Object> codec = (Codec<Object>) Codec.of(type);
        return new KeyPart() {
            @Override
            void write(Object key, ByteWriter out) {
                codec.write(key, out);
            }
        };
    }

    private static final class OfRecord extends KeyPart {
        private final Field[] fields;
        private final KeyPart[] parts;
        private final Unrolled hashing;
        private final Unrolled comparing;

        OfRecord(RecordType<?> type, Field[] fields, KeyPart[] parts) {
            this.fields = fields;
            this.parts = parts;
            this.hashing = new Unrolled(type, "hash", () -> FieldLoops.hash(type, parts));
            this.comparing = new Unrolled(type, "equal", () -> FieldLoops.equal(type, parts));
        }

        @Override
        void write(Object key, ByteWriter out) {
            for (int i = 0; i < parts.length; i++) {
                parts[i].write(fields[i].get(key), out);
            }
        }

        @Override
        public int hash(Object key) {
            Unrolled.Code code = hashing.ifHot();
            if (code != null) {
                return code.toInt(key, key);
            }
            int hash = parts.length;
            for (int i = 0; i < parts.length; i++) {
                hash = combine(hash, parts[i].hash(fields[i].get(key)));
            }
            return hash;
        }

        @Override
        public boolean equal(Object a, Object b) {
            Unrolled.Code code = comparing.ifHot();
            if (code != null) {
                return code.toInt(a, b) != 0;
            }
            for (int i = 0; i < parts.length; i++) {
                if (!parts[i].equal(fields[i].get(a), fields[i].get(b))) {
                    return false;
                }
            }
            return true;
        }
    }

    private static final class OfUnion extends KeyPart {
        private final UnionType<?> type;
        private final KeyPart[] variants;

        OfUnion(UnionType<?> type, KeyPart[] variants) {
            this.type = type;
            this.variants = variants;
        }

        @Override
        void write(Object key, ByteWriter out) {
            int index = type.indexOf(key);
            out.writeString(type.variants().get(index).name());
            variants[index].write(key, out);
        }

        @Override
        public int hash(Object key) {
            int index = type.indexOf(key);
            return combine(type.variants().get(index).name().hashCode(), variants[index].hash(key));
        }

        @Override
        public boolean equal(Object a, Object b) {
            int index = type.indexOf(a);
            return index == type.indexOf(b) && variants[index].equal(a, b);
        }
    }

    private static final class OfList extends KeyPart {
        private final KeyPart element;

        OfList(KeyPart element) {
            this.element = element;
        }

        @Override
        void write(Object key, ByteWriter out) {
            out.writeVarInt(((List<?>) key).size());
            for (Object value : (List<?>) key) {
                element.write(value, out);
            }
        }

        @Override
        public int hash(Object key) {
            int hash = 1;
            for (Object value : (List<?>) key) {
                hash = combine(hash, element.hash(value));
            }
            return hash;
        }

        @Override
        public boolean equal(Object a, Object b) {
            Iterator<?> others = ((List<?>) b).iterator();
            for (Object value : (List<?>) a) {
                if (!others.hasNext() || !element.equal(value, others.next())) {
                    return false;
                }
            }
            return !others.hasNext();
        }
    }

    /** A part that may be absent: an Optional or a nullable value. */
    private static final class OfAbsent extends KeyPart {
        private static final int ABSENT_HASH = 0x5BD1E995;

        private final KeyPart element;
        private final boolean optional;

        OfAbsent(KeyPart element, boolean optional) {
            this.element = element;
            this.optional = optional;
        }

        private @Nullable Object content(Object key) {
            return optional ? ((Optional<?>) key).orElse(null) : key;
        }

        @Override
        void write(Object key, ByteWriter out) {
            Object content = content(key);
            out.writeBoolean(content != null);
            if (content != null) {
                element.write(content, out);
            }
        }

        @Override
        public int hash(Object key) {
            Object content = content(key);
            return content == null ? ABSENT_HASH : element.hash(content);
        }

        @Override
        public boolean equal(Object a, Object b) {
            Object first = content(a);
            Object second = content(b);
            return (first == null || second == null) ? first == second : element.equal(first, second);
        }
    }
}
