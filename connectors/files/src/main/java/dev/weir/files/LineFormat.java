package dev.weir.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.connector.Preparer;
import dev.weir.json.Json;
import dev.weir.text.Utf8;
import dev.weir.type.DataType;

/** The formats that have a record on each line. JSON's classes are loaded only when that format is used. */
enum LineFormat {
    TEXT {
        @Override
        @SuppressWarnings("unchecked") // FileSource reads text as strings only
        <T> LineDecoder<T> decoder(DataType<T> type) {
            return (bytes, offset, length) -> (T) Utf8.decode(bytes, offset, length);
        }

        @Override
        <T> Preparer<T> preparer(DataType<T> type) {
            return new LinePreparer<>(element -> String.valueOf(element).getBytes(UTF_8));
        }
    },

    JSON {
        @Override
        <T> LineDecoder<T> decoder(DataType<T> type) {
            Json<T> json = Json.of(type);
            return (bytes, offset, length) ->
                    Json.isBlank(bytes, offset, length) ? null : json.read(bytes, offset, length);
        }

        @Override
        <T> Preparer<T> preparer(DataType<T> type) {
            return new LinePreparer<>(Json.of(type)::writeBytes);
        }
    };

    abstract <T> LineDecoder<T> decoder(DataType<T> type);

    abstract <T> Preparer<T> preparer(DataType<T> type);
}
