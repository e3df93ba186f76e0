package dev.weir.sql;

import static java.util.Objects.requireNonNull;

import dev.weir.error.WeirException;
import dev.weir.text.Spelling;
import dev.weir.text.Unsigned;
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
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Year;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes a value of a {@link DataType} from a plain value of a row. It undoes what {@link Shapes} does. */
final class Binder implements DataType.Visitor<Object> {
    /** Where plain values come from. */
    interface Origin {
        Origin QUERY = () -> "Change the field's type, or cast the column in SQL.";

        /** A sentence on what to do about a value that does not fit. */
        String remedy();

        /** Brings a value into the plain form that a query would give it. */
        default Object prepare(DataType<?> type, Object value, String place) {
            return value;
        }
    }

    private final Object value;
    private final String place;
    private final Origin origin;

    private Binder(Object value, String place, Origin origin) {
        this.origin = origin;
        this.value = value;
        this.place = place;
    }

    /** The position of each field's column. */
    static int[] placesOf(RecordType<?> type, List<Column> columns) {
        List<String> names = columns.stream().map(Column::name).toList();
        return type.fields().stream()
                .map(Field::name)
                .map(name -> !names.contains(name) && names.contains("_" + name) ? "_" + name : name)
                .mapToInt(name -> Column.indexIn(columns, name))
                .toArray();
    }

    static <T> T bindRow(RecordType<T> type, int[] places, Rows row) {
        @Nullable Object[] fields = new Object[places.length];
        for (int i = 0; i < fields.length; i++) {
            String column = row.columns().get(places[i]).name();
            fields[i] = bind(type.fields().get(i).type(), row.get(places[i]), column, Origin.QUERY);
        }
        return type.create(fields);
    }

    static @Nullable BigInteger wholeNumber(@Nullable Object value) {
        if (value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return BigInteger.valueOf(((Number) value).longValue());
        }
        return value instanceof BigInteger number ? number : null;
    }

    static @Nullable Object bind(DataType<?> type, @Nullable Object value, String place, Origin origin) {
        if (value != null) {
            return type.accept(new Binder(origin.prepare(type, value, place), place, origin));
        }
        if (!Shapes.mayBeAbsent(type)) {
            throw new WeirException("The column '" + place + "' is null. Make its field an Optional or @Nullable.");
        }
        return type instanceof OptionalType ? Optional.empty() : null;
    }

    @Override
    public Object visitScalar(ScalarType<?> type) {
        if (type.javaClass().isInstance(value)) {
            return value;
        }
        try {
            return value instanceof String text ? parse(type, text) : convertNumber(type);
        } catch (ArithmeticException | DateTimeException | IllegalArgumentException e) {
            throw mismatch(type);
        }
    }

    @Override
    public Object visitEnum(EnumType<?> type) {
        int index = type.indexOfName(expect(String.class, type));
        if (index < 0) {
            throw mismatch(type);
        }
        return type.constants().get(index);
    }

    @Override
    public Object visitRecord(RecordType<?> type) {
        SqlNames names = new SqlNames();
        @Nullable Object[] fields = new Object[type.fields().size()];
        for (int i = 0; i < fields.length; i++) {
            Field field = type.fields().get(i);
            fields[i] = member(type, names.claim(field.name()), field.type());
        }
        return type.create(fields);
    }

    @Override
    public Object visitUnion(UnionType<?> type) {
        SqlNames names = new SqlNames();
        Object tag = member(type, names.claim(Shapes.TAG), DataType.STRING);
        for (RecordType<?> variant : type.variants()) {
            String name = names.claim(variant.name());
            if (variant.name().equals(tag)) {
                return requireNonNull(member(type, name, variant));
            }
        }
        throw mismatch(type);
    }

    @Override
    public Object visitList(ListType<?> type) {
        return Collections.unmodifiableList(elements(type, type.element()));
    }

    @Override
    public Object visitSet(SetType<?> type) {
        return Collections.unmodifiableSet(new LinkedHashSet<>(elements(type, type.element())));
    }

    @Override
    public Object visitMap(MapType<?, ?> type) {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        if (value instanceof Map<?, ?> entries) {
            entries.forEach((key, each) ->
                    map.put(bind(type.key(), key, place, origin), bind(type.value(), each, place, origin)));
        } else {
            RowType entry = RowType.builder()
                    .field("key", type.key())
                    .field("value", type.value())
                    .build();
            for (Object each : elements(type, entry)) {
                Row pair = (Row) requireNonNull(each);
                map.put(pair.get(0), pair.get(1));
            }
        }
        return Collections.unmodifiableMap(map);
    }

    @Override
    public Object visitOptional(OptionalType<?> type) {
        return Optional.of(present(type.element()));
    }

    @Override
    public Object visitNullable(NullableType<?> type) {
        return present(type.element());
    }

    @Override
    public Object visitCustom(CustomType<?> type) {
        return type.fromBytes(expect(byte[].class, type));
    }

    private Object present(DataType<?> type) {
        return Shapes.mayBeAbsent(type) ? requireNonNull(elements(type, type).get(0)) : type.accept(this);
    }

    private List<@Nullable Object> elements(DataType<?> container, DataType<?> element) {
        List<@Nullable Object> elements = new ArrayList<>();
        for (Object each : expect(List.class, container)) {
            elements.add(bind(element, each, place, origin));
        }
        return elements;
    }

    private @Nullable Object member(DataType<?> container, String name, DataType<?> type) {
        Map<?, ?> struct = expect(Map.class, container);
        if (!struct.containsKey(name) && !Shapes.mayBeAbsent(type)) {
            throw mismatch(container);
        }
        return bind(type, struct.get(name), place + "." + name, origin);
    }

    private Object convertNumber(ScalarType<?> type) {
        if (type.kind() == ScalarType.Kind.DOUBLE) {
            return expect(Number.class, type).doubleValue();
        }
        BigInteger number = wholeNumber(value);
        if (number == null) {
            throw mismatch(type);
        }
        return switch (type.kind()) {
            case BYTE -> number.byteValueExact();
            case SHORT -> number.shortValueExact();
            case INT -> number.intValueExact();
            case LONG -> number.longValueExact();
            case UINT64 -> Unsigned.bitsOf(number);
            case DECIMAL -> new BigDecimal(number);
            case YEAR -> Year.of(number.intValueExact());
            default -> throw mismatch(type);
        };
    }

    private Object parse(ScalarType<?> type, String text) {
        Object parsed = switch (type.kind()) {
            case DECIMAL -> new BigDecimal(text);
            case BYTE, SHORT, INT, LONG, UINT64, YEAR, BYTES -> null; // these never reach SQL as text
            default -> Spelling.of(type).map(spelling -> spelling.parse(text)).orElse(null);
        };
        if (parsed == null) {
            throw mismatch(type);
        }
        return parsed;
    }

    private <T> T expect(Class<T> kind, DataType<?> type) {
        if (!kind.isInstance(value)) {
            throw mismatch(type);
        }
        return kind.cast(value);
    }

    private WeirException mismatch(DataType<?> type) {
        return new WeirException("The column '" + place + "' holds " + Values.text(value)
                + ", which does not fit a field of type " + type.schema() + ". " + origin.remedy());
    }
}
