package dev.weir.core.codec;

import dev.weir.error.WeirException;
import dev.weir.type.DataType;
import dev.weir.type.Field;
import dev.weir.type.RecordType;
import dev.weir.type.Row;
import java.util.Collection;
import java.util.List;

/** The freezer of a value or of a part of one. */
@SuppressWarnings("NullAway") // Nulls pass through here in order to be refused, or kept where the type allows them.
abstract class FreezerPart implements Freezer<Object> {
    final DataType<?> expected;
    /** Whether even a frozen value can be changed by whoever holds it. Freezing always copies such a part. */
    final boolean mutable;

    private final Place place;
    private final Class<?> javaClass;

    FreezerPart(DataType<?> expected, Place place, boolean mutable) {
        this.expected = expected;
        this.place = place;
        this.mutable = mutable;
        this.javaClass = expected.javaClass();
    }

    static boolean anyMutable(FreezerPart[] parts) {
        for (FreezerPart part : parts) {
            if (part != null && part.mutable) {
                return true;
            }
        }
        return false;
    }

    @Override
    public final boolean isMutable() {
        return mutable;
    }

    @Override
    public final Object expose(Object stored) {
        return mutable ? freeze(stored) : stored;
    }

    final boolean areFrozen(Collection<?> values) {
        for (Object value : values) {
            if (freeze(value) != value) {
                return false;
            }
        }
        return true;
    }

    /** Passes over the values that continue the frozen list, as most do after an insertion. */
    final boolean areFrozenAfter(List<?> frozen, List<?> values) {
        int next = 0;
        for (int index = 0; index < values.size() && values != frozen; index++) {
            Object value = values.get(index);
            if (next < frozen.size() && frozen.get(next) == value) {
                next++;
            } else if (freeze(value) != value) {
                return false;
            }
        }
        return true;
    }

    final <C extends Collection<Object>> C freezeAll(Collection<?> values, C copy) {
        for (Object value : values) {
            copy.add(freeze(value));
        }
        return copy;
    }

    final Object checked(Object value) {
        if (!javaClass.isInstance(value)) {
            throw misfit(value);
        }
        return value;
    }

    final WeirException misfit(Object value) {
        String subject = place.path().isEmpty()
                ? "A value of " + place.root()
                : "The field '" + place.path() + "' of " + place.root();
        if (value == null) {
            return new WeirException(subject + " is null. Give it a value, or declare it Optional or @Nullable.");
        }
        String found = value instanceof Row row
                ? "a row of " + row.type()
                : "a " + value.getClass().getTypeName();
        return new WeirException(subject + " is " + found + " that does not fit the type " + expected
                + ". Correct the value or the declared type.");
    }

    static final class OfImmutable extends FreezerPart {
        OfImmutable(DataType<?> type, Place place) {
            super(type, place, false);
        }

        @Override
        public Object freeze(Object value) {
            return checked(value);
        }
    }

    static final class OfBytes extends FreezerPart {
        OfBytes(DataType<?> type, Place place) {
            super(type, place, true);
        }

        @Override
        public Object freeze(Object value) {
            return ((byte[]) checked(value)).clone();
        }
    }

    abstract static class OfCollection extends FreezerPart {
        OfCollection(DataType<?> type, Place place, boolean mutable) {
            super(type, place, mutable);
        }

        @Override
        public final Object freeze(Object value) {
            return !mutable && isFrozen(checked(value)) ? value : copy(checked(value));
        }

        private boolean isFrozen(Object collection) {
            return (collection instanceof Frozen frozen && frozen.type().equals(expected))
                    || (Frozen.isImmutable(collection) && holdsOnlyFrozen(collection));
        }

        abstract boolean holdsOnlyFrozen(Object collection);

        abstract Object copy(Object collection);
    }

    static final class OfRecord extends FreezerPart {
        private final RecordType<?> type;
        private final Field[] fields;
        /** Null for a primitive field, which needs no work. */
        private final FreezerPart[] parts;

        OfRecord(RecordType<?> type, Place place, FreezerPart[] parts) {
            super(type, place, anyMutable(parts));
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
