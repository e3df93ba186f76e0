package dev.weir.engine.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.error.WeirException;
import dev.weir.spi.ClassCopies;
import dev.weir.type.DataType;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class CellsTest {
    record Primitives(boolean z, byte b, short s, char c, int i, long l, float f, double d) {}

    record Boxed(Boolean z, Byte b, Short s, Character c, Integer i, Long l, Float f, Double d) {}

    record Pair<A, B>(A first, B second) {}

    record Price(BigDecimal amount, String currency) {}

    record Order(long id, Integer quantity, Price price, DayOfWeek day, Instant placed) {}

    record Wide(Primitives a, Boxed b, Primitives c, Boxed d) {}

    record Tagged(List<String> tags) {}

    record Note(@Nullable String text) {}

    record Empty() {}

    private static final Primitives LEAST = new Primitives(
            false, Byte.MIN_VALUE, Short.MIN_VALUE, '\0', Integer.MIN_VALUE, Long.MIN_VALUE, -0f, -Double.MAX_VALUE);
    private static final Primitives GREATEST = new Primitives(
            true, Byte.MAX_VALUE, Short.MAX_VALUE, (char) 0xFFFF, Integer.MAX_VALUE, Long.MAX_VALUE, 1 / 0f, 1 / 0d);
    private static final Boxed NEGATIVE = new Boxed(false, (byte) -1, (short) -2, 'a', -3, -4L, -5f, -0d);
    private static final Boxed POSITIVE = new Boxed(true, (byte) 2, (short) 300, 'é', 70_000, 1L << 40, .5f, .25);
    private static final Price PRICE = new Price(new BigDecimal("1.50"), "EUR");
    private static final Order ORDER = new Order(1, 2, PRICE, DayOfWeek.MONDAY, Instant.EPOCH);

    @Test
    void packsEveryPrimitivePlainAndBoxed() {
        assertPacks(DataType.of(Primitives.class), List.of(LEAST, GREATEST));
        assertPacks(DataType.of(Boxed.class), List.of(NEGATIVE, POSITIVE));
    }

    @Test
    void packsNumbersOnTheirOwn() {
        assertPacks(DataType.BOOLEAN, List.of(true, false));
        assertPacks(DataType.BYTE, List.of(Byte.MIN_VALUE, Byte.MAX_VALUE));
        assertPacks(DataType.SHORT, List.of(Short.MIN_VALUE, Short.MAX_VALUE));
        assertPacks(DataType.CHAR, List.of(Character.MIN_VALUE, Character.MAX_VALUE));
        assertPacks(DataType.INT, List.of(Integer.MIN_VALUE, Integer.MAX_VALUE));
        assertPacks(DataType.LONG, List.of(Long.MIN_VALUE, 0L, Long.MAX_VALUE));
        assertPacks(DataType.FLOAT, List.of(-0f, 0f, Float.MIN_VALUE));
        assertPacks(DataType.DOUBLE, List.of(-0d, 0d, Double.MIN_VALUE));
        assertPacks(DataType.INSTANT, List.of(Instant.MIN, Instant.MAX, Instant.EPOCH.minusNanos(1)));
    }

    @Test
    void packsDecimalsOfAnyLengthAndScale() {
        assertPacks(
                DataType.DECIMAL,
                Stream.of(
                                "0",
                                "0.00",
                                "0E+5",
                                "-1.50",
                                "1E+2147483647",
                                "1E-2147483647",
                                "999999999999999999",
                                "-9223372036854775809",
                                "1234567890.1234567890123")
                        .map(BigDecimal::new)
                        .toList());
    }

    @Test
    void keepsThePayloadOfNaN() {
        Cells<Pair<Float, Double>> cells = cellsOf(DataType.generic(Pair.class, DataType.FLOAT, DataType.DOUBLE));

        cells.set(0, new Pair<>(Float.intBitsToFloat(0xFFC01234), Double.longBitsToDouble(0x7FF8000000ABCDEFL)));

        assertThat(Float.floatToRawIntBits(cells.get(0).first())).isEqualTo(0xFFC01234);
        assertThat(Double.doubleToRawLongBits(cells.get(0).second())).isEqualTo(0x7FF8000000ABCDEFL);
    }

    @Test
    void packsNestedAndGenericRecords() {
        Order other = new Order(-7, 9, new Price(BigDecimal.TEN, ""), DayOfWeek.SUNDAY, Instant.MAX);
        assertPacks(DataType.of(Order.class), List.of(ORDER, other));
        assertPacks(
                DataType.generic(Pair.class, DataType.INSTANT, DataType.of(Order.class)),
                List.of(new Pair<>(Instant.MIN, ORDER), new Pair<>(Instant.MAX, other)));
    }

    @Test
    void packsUpTo32Fields() {
        Wide wide = new Wide(LEAST, POSITIVE, GREATEST, NEGATIVE);
        assertPacks(DataType.of(Wide.class), List.of(wide, new Wide(GREATEST, NEGATIVE, LEAST, POSITIVE)));
        assertKeepsWhole(
                DataType.generic(Pair.class, DataType.of(Wide.class), DataType.INT), List.of(new Pair<>(wide, 33)));
    }

    @Test
    void keepsOtherValuesWhole() {
        assertKeepsWhole(DataType.STRING, List.of("", "a"));
        assertKeepsWhole(DataType.of(DayOfWeek.class), List.of(DayOfWeek.values()));
        assertKeepsWhole(DataType.of(Note.class), List.of(new Note(null), new Note("a")));
        assertKeepsWhole(DataType.of(Empty.class), List.of(new Empty()));
    }

    @Test
    void storesACopyOfAMutableValue() {
        Cells<Tagged> cells = cellsOf(DataType.of(Tagged.class));
        List<String> tags = new ArrayList<>(List.of("a"));
        cells.set(0, new Tagged(tags));

        tags.add("b");

        assertThat(cells.get(0).tags()).containsExactly("a");
    }

    @Test
    void refusesANullFieldByNameAndLeavesTheRowUnchanged() {
        Cells<Order> cells = cellsOf(DataType.of(Order.class));
        Price other = new Price(BigDecimal.ONE, "USD");
        cells.set(0, ORDER);
        Map<String, Order> faulty = Map.of(
                "quantity", new Order(8, null, other, DayOfWeek.FRIDAY, Instant.MAX),
                "price", new Order(8, 9, null, DayOfWeek.FRIDAY, Instant.MAX),
                "currency", new Order(8, 9, new Price(BigDecimal.ONE, null), DayOfWeek.FRIDAY, Instant.MAX),
                "day", new Order(8, 9, other, null, Instant.MAX),
                "placed", new Order(8, 9, other, DayOfWeek.FRIDAY, null));

        faulty.forEach((field, order) -> {
            assertThatThrownBy(() -> cells.set(0, order))
                    .isInstanceOf(WeirException.class)
                    .hasMessageContainingAll(field, "null");
            assertThat(cells.get(0)).isEqualTo(ORDER);
        });
    }

    private static <T> void assertPacks(DataType<T> type, List<T> samples) {
        assertThat(Packing.suits(type)).as("packs %s", type).isTrue();
        compareWithMap(type, samples);
    }

    private static <T> void assertKeepsWhole(DataType<T> type, List<T> samples) {
        assertThat(Packing.suits(type)).as("packs %s", type).isFalse();
        compareWithMap(type, samples);
    }

    private static <T> void compareWithMap(DataType<T> type, List<T> samples) {
        Random random = new Random(1);
        Cells<T> cells = cellsOf(type);
        Map<Integer, T> model = new HashMap<>();
        for (int capacity = 1; capacity <= 64; capacity *= 2) {
            cells.grow(capacity);
            for (int step = 0; step < 50; step++) {
                int id = random.nextInt(capacity);
                if (random.nextInt(4) == 0) {
                    cells.clear(id);
                    model.remove(id);
                } else {
                    model.put(id, samples.get(random.nextInt(samples.size())));
                    cells.set(id, model.get(id));
                }
                model.forEach((row, value) -> assertThat(cells.get(row)).isEqualTo(value));
            }
        }
    }

    private static <T> Cells<T> cellsOf(DataType<T> type) {
        Cells<T> cells = Cells.of(type, new ClassCopies());
        cells.grow(1);
        return cells;
    }
}
