package dev.weir.flink.state;

import dev.weir.core.operator.KeyOrder;
import dev.weir.type.DataType;
import dev.weir.type.Field;
import dev.weir.type.ListType;
import dev.weir.type.MapType;
import dev.weir.type.NullableType;
import dev.weir.type.OptionalType;
import dev.weir.type.RecordType;
import dev.weir.type.SetType;
import dev.weir.type.UnionType;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Picks one of all the keys that are equal: decimals lose their trailing zeros, and sets and maps are sorted. */
final class NormalForm {
    /** Up to this many zeros before the point are kept, so that 100 does not come back as 1E+2. */
    private static final int KEPT_ZEROS = 64;

    private NormalForm() {}

    /** Whether keys of a type can be equal, and yet be written differently. */
    static boolean matters(DataType<?> type) {
        if (type instanceof RecordType<?> record) {
            return record.fields().stream().anyMatch(field -> matters(field.type()));
        } else if (type instanceof UnionType<?> union) {
            return union.variants().stream().anyMatch(NormalForm::matters);
        } else if (type instanceof NullableType<?> nullable) {
            return matters(nullable.element());
        } else if (type instanceof OptionalType<?> optional) {
            return matters(optional.element());
        } else if (type instanceof ListType<?> list) {
            return matters(list.element());
        }
        return type.equals(DataType.DECIMAL) || type instanceof SetType || type instanceof MapType;
    }

    static @Nullable Object of(DataType<?> type, @Nullable Object key) {
        if (key == null) {
            return null;
        } else if (type.equals(DataType.DECIMAL)) {
            BigDecimal bare = ((BigDecimal) key).stripTrailingZeros();
            return bare.scale() < 0 && bare.scale() >= -KEPT_ZEROS ? bare.setScale(0) : bare;
        } else if (type instanceof RecordType<?> record) {
            return ofRecord(record, key);
        } else if (type instanceof UnionType<?> union) {
            return ofRecord(union.variants().get(union.indexOf(key)), key);
        } else if (type instanceof NullableType<?> nullable) {
            return of(nullable.element(), key);
        } else if (type instanceof OptionalType<?> optional) {
            return ((Optional<?>) key).map(content -> of(optional.element(), content));
        } else if (type instanceof ListType<?> list) {
            return ((List<?>) key)
                    .stream().map(each -> of(list.element(), each)).toList();
        } else if (type instanceof SetType<?> set) {
            return sorted(set.element(), (Set<?>) key)
                    .map(each -> of(set.element(), each))
                    .collect(Collectors.toCollection(LinkedHashSet::new));
        }
        return type instanceof MapType<?, ?> map ? ofMap(map, (Map<?, ?>) key) : key;
    }

    @SuppressWarnings("ReferenceEquality")
    private static Object ofRecord(RecordType<?> type, Object key) {
        @Nullable Object[] values = new Object[type.fields().size()];
        boolean changed = false;
        for (int index = 0; index < values.length; index++) {
            Field field = type.fields().get(index);
            Object value = field.get(key);
            values[index] = of(field.type(), value);
            changed |= values[index] != value;
        }
        return changed ? type.create(values) : key;
    }

    private static Object ofMap(MapType<?, ?> type, Map<?, ?> key) {
        Map<@Nullable Object, @Nullable Object> normal = new LinkedHashMap<>();
        sorted(type.key(), key.keySet())
                .forEach(each -> normal.put(of(type.key(), each), of(type.value(), key.get(each))));
        return normal;
    }

    private static Stream<?> sorted(DataType<?> type, Set<?> members) {
        return members.stream().sorted(KeyOrder.of(type));
    }
}
