package dev.weir.core.codec;

import dev.weir.error.WeirException;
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
import dev.weir.type.RowType;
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

/** Builds the freezer of a type from those of its parts. Each knows its place in the whole, to name it in an error. */
@SuppressWarnings("NullAway") // Nulls pass through here in order to be refused, or kept where the type allows them.
final class Freezers implements DataType.Visitor<Freezers.Part> {
    private final DataType<?> root;
    private final String path;

    private Freezers(DataType<?> root, String path) {
        this.root = root;
        this.path = path;
    }

    static Freezer<Object> of(DataType<?> type) {
        return type.accept(new Freezers(type, ""));
    }

    private Part element(String suffix, DataType<?> type) {
        return type.accept(new Freezers(root, path.concat(suffix)));
    }

    @Override
    public Part visitScalar(ScalarType<?> type) {
        return type.kind() == ScalarType.Kind.BYTES ? new OfBytes(type) : new OfImmutable(type);
    }

    @Override
    public Part visitEnum(EnumType<?> type) {
        return new Part(type, false) {
            @Override
            public Object freeze(Object value) {
                if (type.indexOf(value) < 0) {
                    throw misfit(value);
                }
                return value;
            }
        };
    }

    @Override
    public Part visitRecord(RecordType<?> type) {
        Part[] parts = new Part[type.fields().size()];
        for (int i = 0; i < parts.length; i++) {
            Field field = type.fields().get(i);
            boolean checkedByJava = !(type instanceof RowType)
                    && field.type() instanceof ScalarType
                    && field.accessor().type().returnType().isPrimitive();
            parts[i] = checkedByJava ? null : element(path.isEmpty() ? field.name() : ".".concat(field.name()), field.type());
        }
        return new OfRecord(type, parts);
    }

    @Override
    public Part visitUnion(UnionType<?> type) {
        Part[] variants = type.variants().stream().map(this::visitRecord).toArray(Part[]::new);
        return new Part(type, anyMutable(variants)) {
            @Override
            public Object freeze(Object value) {
                int index = type.indexOf(checked(value));
                if (index < 0) {
                    throw misfit(value);
                }
                return variants[index].freeze(value);
            }
        };
    }

    @Override
    public Part visitList(ListType<?> type) {
        Part element = element("[]", type.element());
        return new OfCollection(type, element.mutable) {
            @Override
            Object copy(Object list) {
                List<Object> copy = new ArrayList<>(((List<?>) list).size());
                return element.freezeAll((List<?>) list, copy) ? list : new Frozen.OfList(type, copy);
            }
        };
    }

    @Override
    public Part visitSet(SetType<?> type) {
        Part element = element("[]", type.element());
        return new OfCollection(type, element.mutable) {
            @Override
            Object copy(Object set) {
                Set<Object> copy = new LinkedHashSet<>();
                return element.freezeAll((Set<?>) set, copy) ? set : new Frozen.OfSet(type, copy);
            }
        };
    }

    @Override
    public Part visitMap(MapType<?, ?> type) {
        Part keys = element("[key]", type.key());
        Part values = element("[value]", type.value());
        return new OfCollection(type, keys.mutable || values.mutable) {
            @Override
            Object copy(Object map) {
                Map<Object, Object> copy = new LinkedHashMap<>();
                boolean same = Frozen.isImmutable(map);
                for (Map.Entry<?, ?> entry : ((Map<?, ?>) map).entrySet()) {
                    Object key = keys.freeze(entry.getKey());
                    Object value = values.freeze(entry.getValue());
                    copy.put(key, value);
                    same &= key == entry.getKey() && value == entry.getValue();
                }
                return same ? map : new Frozen.OfMap(type, copy);
            }
        };
    }

    @Override
    public Part visitOptional(OptionalType<?> type) {
        Part element = type.element().accept(this);
        return new Part(type, element.mutable) {
            @Override
            public Object freeze(Object value) {
                Object content = ((Optional<?>) checked(value)).orElse(null);
                Object frozen = content == null ? null : element.freeze(content);
                return frozen == content ? value : Optional.of(frozen);
            }
        };
    }

    @Override
    public Part visitNullable(NullableType<?> type) {
        Part element = type.element().accept(this);
        return new Part(type, element.mutable) {
            @Override
            public Object freeze(Object value) {
                return value == null ? null : element.freeze(value);
            }
        };
    }

    @Override
    public Part visitCustom(CustomType<?> type) {
        return new Part(type, true) {
            @Override
            public Object freeze(Object value) {
                return copy(type, checked(value));
            }
        };
    }

    private static <T> T copy(CustomType<T> type, Object value) {
        // The codec may hand out the value's own array, and the copy may keep the one it is given.
        return type.fromBytes(type.toBytes(type.javaClass().cast(value)).clone());
    }

    private static boolean anyMutable(Part[] parts) {
        for (Part part : parts) {
            if (part != null && part.mutable) {
                return true;
            }
        }
        return false;
    }

    abstract class Part implements Freezer<Object> {
        final DataType<?> expected;
        /** Whether even a frozen value can be changed by whoever holds it. Freezing always copies such a part. */
        final boolean mutable;

        private final Class<?> javaClass;

        Part(DataType<?> expected, boolean mutable) {
            this.expected = expected;
            this.mutable = mutable;
            this.javaClass = expected.javaClass();
        }

        @Override
        public final Object expose(Object stored) {
            return mutable ? freeze(stored) : stored;
        }

        /** Freezes each element into the copy, and says whether the original can be kept in its place. */
        final boolean freezeAll(Collection<?> original, Collection<Object> copy) {
            boolean same = Frozen.isImmutable(original);
            for (Object element : original) {
                Object frozen = freeze(element);
                copy.add(frozen);
                same &= frozen == element;
            }
            return same;
        }

        final Object checked(Object value) {
            if (!javaClass.isInstance(value)) {
                throw misfit(value);
            }
            return value;
        }

        final WeirException misfit(Object value) {
            String place = path.isEmpty() ? "A value of " + root : "The field '" + path + "' of " + root;
            if (value == null) {
                return new WeirException(place + " is null. Give it a value, or declare it Optional or @Nullable.");
            }
            String found = value instanceof Row row ? "a row of " + row.type() : "a " + value.getClass().getTypeName();
            return new WeirException(place + " is " + found + " that does not fit the type " + expected
                    + ". Correct the value or the declared type.");
        }
    }

    private final class OfImmutable extends Part {
        OfImmutable(DataType<?> type) {
            super(type, false);
        }

        @Override
        public Object freeze(Object value) {
            return checked(value);
        }
    }

    private final class OfBytes extends Part {
        OfBytes(DataType<?> type) {
            super(type, true);
        }

        @Override
        public Object freeze(Object value) {
            return ((byte[]) checked(value)).clone();
        }
    }

    private abstract class OfCollection extends Part {
        OfCollection(DataType<?> type, boolean mutable) {
            super(type, mutable);
        }

        @Override
        public final Object freeze(Object value) {
            boolean known = !mutable && value instanceof Frozen frozen && frozen.type().equals(expected);
            return known ? value : copy(checked(value));
        }

        abstract Object copy(Object collection);
    }

    private final class OfRecord extends Part {
        private final RecordType<?> type;
        private final Field[] fields;
        /** Null for a primitive field, which needs no work. */
        private final Part[] parts;

        OfRecord(RecordType<?> type, Part[] parts) {
            super(type, anyMutable(parts));
            this.type = type;
            this.fields = type.fields().toArray(new Field[0]);
            this.parts = parts;
        }

        @Override
        public Object freeze(Object record) {
            if (checked(record) instanceof Row row && !row.type().equals(type)) {
                throw misfit(record);
            }
            for (int i = 0; i < parts.length; i++) {
                if (parts[i] != null) {
                    Object value = fields[i].get(record);
                    Object frozen = parts[i].freeze(value);
                    if (frozen != value) {
                        return rebuild(record, i, frozen);
                    }
                }
            }
            return record;
        }

        private Object rebuild(Object record, int firstChanged, Object frozen) {
            Object[] values = new Object[fields.length];
            for (int i = 0; i < values.length; i++) {
                Object value = i == firstChanged ? frozen : fields[i].get(record);
                values[i] = i > firstChanged && parts[i] != null ? parts[i].freeze(value) : value;
            }
            return type.create(values);
        }
    }
}
