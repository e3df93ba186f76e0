package dev.weir.benchmarks.tools;

import dev.weir.benchmarks.corners.Corner;
import dev.weir.benchmarks.corners.Feature;
import dev.weir.benchmarks.random.Hashing;
import dev.weir.json.Json;
import dev.weir.type.Row;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The input of a {@link Book}: entries with the ids from 0 up to, but without, {@code count}. */
record Entries(Book.Shape shape, Corner corner, long count) {
    private static final long START_MILLIS = 1_800_000_000_000L;
    private static final List<Corner> OF_STATE =
            List.of(Corner.PLAIN, Corner.TINY, Corner.TENFOLD, Corner.HOT_KEY, Corner.LONG_KEYS);

    /** A feature on plain entries, and again on each other shape, with fewer entries where one costs more. */
    static <J> Stream<Feature<J>> features(String name, long usual, Function<Book.Shape, J> job, Book.Shape... others) {
        return Stream.concat(Stream.of(Book.Shape.PLAIN), Stream.of(others)).map(shape -> switch (shape) {
            case PLAIN -> new Feature<>(name, usual, job.apply(shape));
            case NESTED -> new Feature<>(name + "-nested", usual, job.apply(shape));
            case WIDE -> new Feature<>(name + "-wide", usual / 10, job.apply(shape));
            case DEEP -> new Feature<>(name + "-150", Math.max(10, usual / 100), job.apply(shape));
        });
    }

    /** Another shape is a corner of its own. Workers and the policy for errors matter only where events are processed. */
    static List<Corner> corners(Book.Shape shape, boolean processes) {
        if (shape != Book.Shape.PLAIN) {
            return List.of(Corner.PLAIN);
        }
        return processes ? List.of(Corner.values()) : OF_STATE;
    }

    String account(long id) {
        return corner.key(id).toString();
    }

    long countOf(String account) {
        return LongStream.range(0, count)
                .filter(id -> account(id).equals(account))
                .count();
    }

    Row entry(long id) {
        Object[] fields = new Object[shape.type.fields().size()];
        Arrays.fill(
                fields,
                shape == Book.Shape.NESTED
                        ? new Book.Basket(
                                Optional.of("label"),
                                List.of(new Book.Item("a", List.of(id, id)), new Book.Item("b", List.of())))
                        : (Object) id);
        fields[0] = id;
        fields[1] = account(id);
        fields[2] = BigDecimal.valueOf(Hashing.below(100_000, id), 2);
        fields[3] = Instant.ofEpochMilli(START_MILLIS + Corner.time(id));
        return shape.type.create(fields);
    }

    /** So many entries from an id on, or as many as are left, as lines of JSON. */
    Stream<String> json(long from, long most) {
        Json<Row> json = Json.of(shape.type);
        return LongStream.range(from, Math.min(count, from + most)).mapToObj(id -> json.write(entry(id)));
    }

    static void require(long found, long expected) {
        if (found != expected) {
            throw new IllegalStateException("The result is " + found + ", but must be " + expected + ".");
        }
    }

    /** The number in a pattern's first group, which may have commas between its digits. */
    static long numberIn(String text, String pattern) {
        Matcher number = Pattern.compile(pattern).matcher(text);
        if (!number.find()) {
            throw new IllegalStateException("There is no " + pattern + " in: " + text);
        }
        return Long.parseLong(number.group(1).replace(",", ""));
    }
}
