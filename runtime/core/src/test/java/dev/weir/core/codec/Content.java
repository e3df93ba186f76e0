package dev.weir.core.codec;

import dev.weir.type.Row;
import java.util.Arrays;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** An oracle that shares no code with the codecs: a value as nested lists, equal when content and order are. */
final class Content {
    private Content() {}

    static Object of(Object value) {
        if (value instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        } else if (value instanceof Collection<?> values) {
            return values.stream().map(Content::of).toList();
        } else if (value instanceof Map<?, ?> map) {
            return List.of(of(map.keySet()), of(map.values()));
        } else if (value instanceof Optional<?> optional) {
            return optional.map(Content::of);
        } else if (value instanceof Row row) {
            return List.of(
                    row.type().name(),
                    of(IntStream.range(0, row.type().fields().size())
                            .mapToObj(row::get)
                            .toList()));
        } else if (value instanceof Samples.Pair<?, ?> pair) {
            return of(Arrays.asList(pair.first(), pair.second()));
        }
        return value instanceof Samples.Blob blob ? of(blob.outline()) : value;
    }
}
