package dev.weir.core.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.weir.type.CustomCodec;
import dev.weir.type.DataType;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A loop that has become hot must do just what a cold one does. */
class UnrolledTest {
    record Mixed(
            long id,
            int size,
            char grade,
            boolean open,
            String name,
            @Nullable Long limit,
            BigDecimal price,
            Samples.Pair<Long, Samples.Colour> pair,
            List<Samples.Shape> shapes) {}

    record Measured(double weight, float share, byte level, Instant at) {}

    record Positive(long number) {
        Positive {
            if (number < 0) {
                throw new IllegalArgumentException("negative");
            }
        }
    }

    private final RandomData data = new RandomData(1);

    @ParameterizedTest
    @ValueSource(classes = {Mixed.class, Measured.class, Samples.Dot.class})
    void writesAndReadsTheSame(Class<Object> recordClass) {
        DataType<Object> type = DataType.of(recordClass);
        Codec<Object> hot = Codec.of(type);
        Object first = data.value(type);
        heat(() -> hot.decode(hot.encode(first)));

        for (int round = 0; round < 200; round++) {
            Object value = data.value(type);
            byte[] bytes = Codec.of(type).encode(value);
            assertThat(hot.encode(value)).isEqualTo(bytes);
            assertThat(Codec.of(type).encode(hot.decode(bytes))).isEqualTo(bytes);
        }
    }

    @ParameterizedTest
    @ValueSource(classes = {Mixed.class, Positive.class, Samples.Dot.class})
    void hashesAndComparesTheSame(Class<Object> recordClass) {
        DataType<Object> type = DataType.of(recordClass);
        Supplier<Object> keys = recordClass.equals(Positive.class) ? cycle() : () -> data.value(type);
        KeyEquality<Object> hot = KeyEquality.of(type);
        Object first = keys.get();
        heat(() -> hot.equal(first, first));
        heat(() -> hot.hash(first));

        for (int round = 0; round < 200; round++) {
            Object key = keys.get();
            KeyEquality<Object> cold = KeyEquality.of(type);
            assertThat(hot.hash(key)).isEqualTo(cold.hash(key));
            assertThat(hot.equal(key, first)).isEqualTo(cold.equal(key, first));
            assertThat(hot.equal(key, Codec.of(type).decode(Codec.of(type).encode(key))))
                    .isTrue();
        }
    }

    @Test
    void passesOnWhatAConstructorThrows() {
        Codec<Positive> hot = Codec.of(DataType.of(Positive.class));
        heat(() -> hot.decode(new byte[] {0}));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> hot.decode(new byte[] {1}))
                .withMessage("negative");
    }

    @Test
    void eachInstanceOfACustomCodecIsUsedForItsOwnType() {
        for (byte mask = 1; mask <= 2; mask++) {
            DataType<Byte> masked = DataType.custom("masked", Byte.class, new Mask(mask));
            Codec<Samples.Pair<Boolean, Byte>> codec =
                    Codec.of(DataType.generic(Samples.Pair.class, DataType.BOOLEAN, masked));
            Samples.Pair<Boolean, Byte> zero = new Samples.Pair<>(false, (byte) 0);

            assertThat(codec.encode(zero)).endsWith(mask);
            heat(() -> codec.encode(zero));
            assertThat(codec.encode(zero)).endsWith(mask);
        }
    }

    private record Mask(byte bits) implements CustomCodec<Byte> {
        @Override
        public byte[] toBytes(Byte value) {
            return new byte[] {(byte) (value ^ bits)};
        }

        @Override
        public Byte fromBytes(byte[] bytes) {
            return (byte) (bytes[0] ^ bits);
        }
    }

    private static Supplier<Object> cycle() {
        AtomicLong next = new AtomicLong();
        return () -> new Positive(next.getAndIncrement() % 3);
    }

    private static void heat(Runnable loop) {
        for (int run = 0; run <= Unrolled.PLAIN_RUNS; run++) {
            loop.run();
        }
    }
}
