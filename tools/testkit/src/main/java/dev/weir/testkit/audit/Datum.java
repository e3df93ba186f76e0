package dev.weir.testkit.audit;

import dev.weir.core.codec.Codec;
import dev.weir.store.StoredRow;
import dev.weir.type.DataType;
import dev.weir.type.Row;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A value that equals another if it would be stored as the same, whatever its class's {@code equals} says. */
final class Datum {
    private final Object value;
    private final @Nullable Object content;

    private Datum(Object value, @Nullable Object content) {
        this.value = value;
        this.content = content;
    }

    static <T> Function<T, Datum> reader(DataType<T> type) {
        Codec<T> own = Codec.of(type);
        Codec<Object> generic = Codec.of(type.schema().toDataType());
        return value -> new Datum(value, contentOf(generic.decode(own.encode(value))));
    }

    static Datum of(StoredRow row) {
        String place = row.key() + (row.subKey() == null ? "" : "/" + row.subKey());
        return new Datum(place + "=" + row.value(), contentOf(Arrays.asList(row.key(), row.subKey(), row.value())));
    }

    private static @Nullable Object contentOf(@Nullable Object generic) {
        if (generic instanceof byte[] bytes) {
            return ByteBuffer.wrap(bytes);
        } else if (generic instanceof Row row) {
            Stream<Object> fields =
                    IntStream.range(0, row.type().fields().size()).mapToObj(row::get);
            return List.of(row.type(), fields.map(Datum::contentOf).toList());
        } else if (generic instanceof List<?> list) {
            return list.stream().map(Datum::contentOf).toList();
        } else if (generic instanceof Set<?> set) {
            return set.stream().map(Datum::contentOf).collect(Collectors.toSet());
        } else if (generic instanceof Map<?, ?> map) {
            return contentOf(map.entrySet());
        } else if (generic instanceof Map.Entry<?, ?> entry) {
            return contentOf(Arrays.asList(entry.getKey(), entry.getValue()));
        }
        return generic instanceof Optional<?> optional ? optional.map(Datum::contentOf) : generic;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Datum that && Objects.equals(content, that.content);
    }

    @Override
    public int hashCode() {
        return Objects.hashCode(content);
    }

    @Override
    public String toString() {
        return value instanceof byte[] bytes ? Arrays.toString(bytes) : value.toString();
    }
}
