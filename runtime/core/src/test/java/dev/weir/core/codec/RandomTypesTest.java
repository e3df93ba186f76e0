package dev.weir.core.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.error.PipelineException;
import dev.weir.error.WeirException;
import dev.weir.type.DataType;
import dev.weir.type.NullableType;
import dev.weir.type.Schema;
import java.util.Arrays;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

/** Properties that hold for every type. */
class RandomTypesTest {
    private static final int SEEDS = 3000;

    private static void forEachSeed(BiConsumer<DataType<Object>, RandomData> property) {
        for (int seed = 0; seed < SEEDS; seed++) {
            RandomData data = new RandomData(seed * 0x9E3779B97F4A7C15L);
            DataType<Object> type = data.type(3);
            try {
                property.accept(type, data);
            } catch (RuntimeException | AssertionError failure) {
                throw new AssertionError("Seed " + seed + ", type " + type, failure);
            }
        }
    }

    @Test
    void valuesComeBackAsTheyWere() {
        forEachSeed((type, data) -> {
            Object value = data.value(type);
            Codec<Object> codec = Codec.of(type);
            assertThat(Content.of(codec.decode(codec.encode(value)))).isEqualTo(Content.of(value));
        });
    }

    @Test
    void theSchemaAloneReadsAndWritesTheSameBytes() {
        forEachSeed((type, data) -> {
            byte[] bytes = Codec.of(type).encode(data.value(type));
            DataType<Object> twin = Schema.parse(type.schema().toString()).toDataType();
            Object classFree = Freezer.of(twin).freeze(Codec.of(twin).decode(bytes));

            assertThat(twin.schema()).isEqualTo(type.schema());
            assertThat(Codec.of(twin).encode(classFree)).isEqualTo(bytes);
        });
    }

    @Test
    void schemasHaveDifferencesExactlyWhenTheyAreUnequal() {
        forEachSeed((type, data) -> {
            Schema other = data.type(1).schema();
            assertThat(type.schema().differences(type.schema())).isEmpty();
            assertThat(type.schema().differences(other).isEmpty())
                    .isEqualTo(type.schema().equals(other));
        });
    }

    @Test
    void freezingKeepsTheContent() {
        forEachSeed((type, data) -> {
            Object value = data.value(type);
            Freezer<Object> freezer = Freezer.of(type);
            assertThat(Content.of(freezer.expose(freezer.freeze(value)))).isEqualTo(Content.of(value));
        });
    }

    @Test
    void bytesCutShortAreReportedAsDamage() {
        forEachSeed((type, data) -> {
            Codec<Object> codec = Codec.of(type);
            byte[] bytes = codec.encode(data.value(type));
            if (bytes.length > 0) {
                byte[] cut = Arrays.copyOf(bytes, Math.floorMod(data.number(), bytes.length));
                assertThatThrownBy(() -> codec.decode(cut))
                        .isInstanceOf(WeirException.class)
                        .hasMessageContaining("damaged");
            }
        });
    }

    @Test
    void equalityHashAndCanonicalBytesAgreeWithAndWithoutClasses() {
        forEachSeed((type, data) -> {
            if (type instanceof NullableType || type.toString().matches("(?s).*(float|double).*")) {
                assertThatThrownBy(() -> KeyEquality.of(type)).isInstanceOf(PipelineException.class);
            } else {
                checkKeys(type, data.value(type), data.value(type));
            }
        });
    }

    private static void checkKeys(DataType<Object> type, Object key, Object other) {
        KeyEquality<Object> keys = KeyEquality.of(type);
        DataType<Object> twin = type.schema().toDataType();
        byte[] bytes = Codec.of(type).encode(key);
        Object copy = Codec.of(type).decode(bytes);
        Object classFree = Codec.of(twin).decode(bytes);

        assertThat(keys.equal(key, copy)).isTrue();
        assertThat(keys.hash(key))
                .isEqualTo(keys.hash(copy))
                .isEqualTo(KeyEquality.of(twin).hash(classFree));
        assertThat(keys.canonical(key)).isEqualTo(KeyEquality.of(twin).canonical(classFree));
        assertThat(keys.equal(key, other)).isEqualTo(Arrays.equals(keys.canonical(key), keys.canonical(other)));
    }
}
