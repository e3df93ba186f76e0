package dev.weir.engine.state;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.type.DataType;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class InternerTest {
    private static final KeyFormat STRINGS = new KeyFormat(DataType.STRING);

    @Test
    void agreesWithAMapOnNumbers() {
        compareWithMap(new KeyFormat(DataType.LONG), 50_000, index -> (index - 25_000L) << 20);
    }

    @Test
    void agreesWithAMapOnStrings() {
        compareWithMap(STRINGS, 5_000, index -> "key " + index);
    }

    @Test
    void agreesWithAMapOnStringsWithOneHashCode() {
        compareWithMap(STRINGS, 200, InternerTest::colliding);
    }

    @Test
    void spreadsThousandsOfStringsWithOneHashCode() {
        List<String> keys =
                IntStream.range(0, 20_000).mapToObj(InternerTest::colliding).toList();
        assertThat(keys.stream().map(String::hashCode).distinct()).hasSize(1);
        Interner interner = new Interner(STRINGS);

        keys.forEach(key -> interner.add(STRINGS.codeOf(key), key));

        assertThat(keys.stream().map(key -> interner.object(interner.find(STRINGS.codeOf(key), key))))
                .isEqualTo(keys);
        // A look-up compares its key with those filed under the same code, so this bounds its cost.
        Map<Long, Long> keysPerCode =
                IntStream.range(0, keys.size()).boxed().collect(groupingBy(interner::code, counting()));
        assertThat(Collections.max(keysPerCode.values())).isLessThan(32);
    }

    @Test
    void keepsItsOwnCopyOfAMutableKey() {
        KeyFormat bytes = new KeyFormat(DataType.BYTES);
        Interner interner = new Interner(bytes);
        byte[] key = {1, 2};
        long code = bytes.codeOf(key);
        int id = interner.add(code, key);

        key[0] = 9;

        assertThat(interner.find(code, new byte[] {1, 2})).isEqualTo(id);
        assertThat(interner.find(code, key)).isEqualTo(IdTable.ABSENT);
    }

    private static void compareWithMap(KeyFormat format, int distinctKeys, IntFunction<Object> keys) {
        Random random = new Random(distinctKeys);
        Interner interner = new Interner(format);
        Map<Object, Integer> model = new HashMap<>();
        int mostKeys = 0;
        for (int step = 0; step < 150_000; step++) {
            Object key = keys.apply(random.nextInt(distinctKeys));
            long code = format.codeOf(key);
            int expected = model.getOrDefault(key, IdTable.ABSENT);
            assertThat(interner.find(code, key)).isEqualTo(expected);
            assertThat(guess(interner, code, key)).isIn(expected, IdTable.ABSENT);
            if (expected == IdTable.ABSENT) {
                model.put(key, interner.add(code, key));
                mostKeys = Math.max(mostKeys, model.size());
            } else if (random.nextBoolean()) {
                interner.remove(model.remove(key));
            }
        }
        assertThat(interner.size()).isEqualTo(model.size());
        assertThat(model.values().stream().distinct().count()).isEqualTo(model.size());
        assertThat(Collections.max(model.values())).as("ids are reused").isLessThan(mostKeys);
        assertThat(interner.capacity()).isGreaterThanOrEqualTo(mostKeys);
    }

    private static int guess(Interner interner, long code, Object key) {
        int[] ids = new int[1];
        interner.guess(new long[] {code}, new Object[] {key}, 0, 1, ids);
        return ids[0];
    }

    /** "Aa" and "BB" have the same hash code, and so have all equally long chains of them. */
    static String colliding(int index) {
        return Integer.toBinaryString(index | (1 << 15)).replace("0", "Aa").replace("1", "BB");
    }
}
