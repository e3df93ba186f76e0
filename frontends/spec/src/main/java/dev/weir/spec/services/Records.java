package dev.weir.spec.services;

import dev.weir.core.build.Wiring;
import dev.weir.function.Mapper;
import dev.weir.spec.block.InRange;
import dev.weir.spec.block.StateTable;
import dev.weir.spec.block.Unsigned;
import dev.weir.stream.EventStream;
import dev.weir.stream.KeyedStream;
import dev.weir.type.DataType;
import java.lang.reflect.Type;

/** A stream, and the Java type of its records. */
record Records(EventStream<Object> stream, Type type) {
    @SuppressWarnings("unchecked")
    static DataType<Object> dataType(Type type) {
        return (DataType<Object>) DataType.of(type);
    }

    /** The elements of these records, which are lists. */
    Records flattened(String topic, Type element) {
        EventStream<Object> elements = stream.flatMap(list -> (Iterable<?>) list);
        return new Records(
                Wiring.named("flatMap (lists for " + topic + ")", elements).as(dataType(element)), element);
    }

    Records inRangeOf(Topic topic) {
        Unsigned range = topic.type().range();
        if (range == null) {
            return this;
        }
        InRange check = new InRange("map (range of " + topic.name() + ")", "value", range, value -> value);
        return new Records(stream.map(check).as(dataType(type)), type);
    }

    Records merge(Records other) {
        return new Records(stream.merge(other.stream), type);
    }

    KeyedStream<Object, Object> keyBy(Mapper<Object, Object> key, Type keyType) {
        return stream.as(dataType(type)).keyBy(key, dataType(keyType));
    }

    /** All under one key, and so on one worker and in their order. */
    KeyedStream<Object, Object> gathered(String step) {
        return gathered(step, stream.as(dataType(type)));
    }

    static <T> KeyedStream<Object, T> gathered(String step, EventStream<T> stream) {
        return Wiring.named(
                "keyBy (one key for " + step + ")",
                stream.keyBy(record -> StateTable.ONLY_KEY, dataType(Integer.class)));
    }
}
