package dev.weir.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.error.PipelineException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DataTypeTest {
    private enum Colour {
        RED,
        GREEN
    }

    private record Click(String user, long time, Colour colour) {}

    record Pair<A, B>(A first, List<B> rest) {}

    record Nested(Pair<String, Pair<Long, Boolean>> pair, Map<String, ? extends Set<Integer>> sets) {}

    static final class Other {
        @Retention(RetentionPolicy.RUNTIME)
        @Target(ElementType.METHOD)
        @interface Nullable {}

        private Other() {}
    }

    @SuppressWarnings({"ArrayRecordComponent", "NullableOptional"})
    record Loose(
            @org.jspecify.annotations.Nullable String a,
            @Other.Nullable Long b,
            List<@org.jspecify.annotations.Nullable String> c,
            Optional<String> d,
            byte @org.jspecify.annotations.Nullable [] e) {}

    sealed interface Outcome<T> {}

    record Success<V>(V value) implements Outcome<V> {}

    sealed interface Trouble<T> extends Outcome<T> {}

    @VariantName("Failure")
    record Renamed<T>(String reason) implements Trouble<T> {}

    static final class UriCodec implements CustomCodec<URI> {
        @Override
        public byte[] toBytes(URI value) {
            return value.toString().getBytes(StandardCharsets.UTF_8);
        }

        @Override
        public URI fromBytes(byte[] bytes) {
            return URI.create(new String(bytes, StandardCharsets.UTF_8));
        }
    }

    record Link(
            @Encoded(name = "uri", codec = UriCodec.class) URI target) {}

    @Encoded(name = "token", codec = TokenCodec.class)
    static final class Token {}

    static final class TokenCodec implements CustomCodec<Token> {
        @Override
        public byte[] toBytes(Token value) {
            return new byte[0];
        }

        @Override
        public Token fromBytes(byte[] bytes) {
            return new Token();
        }
    }

    record Line(Date due) {}

    record Order(List<Line> lines) {}

    record Tree(List<Tree> children) {}

    record Concrete(ArrayList<String> names) {}

    private static final RowType WORD = RowType.builder()
            .field("word", DataType.STRING)
            .field("count", DataType.LONG)
            .build();

    @Test
    void scalarsAreTheConstants() {
        assertThat(DataType.of(long.class))
                .isEqualTo(DataType.of(Long.class))
                .isEqualTo(DataType.LONG)
                .isNotEqualTo(DataType.INT);
        assertThat(DataType.of(long.class).javaClass()).isEqualTo(Long.class);
        assertThat(DataType.of(byte[].class)).isEqualTo(DataType.BYTES);
    }

    @Test
    void aPrivateRecordHasExactHandles() throws Throwable {
        RecordType<Click> type = (RecordType<Click>) DataType.of(Click.class);
        Click click = (Click) type.constructor().invokeExact("ann", 7L, Colour.RED);

        assertThat(click).isEqualTo(type.create(new Object[] {"ann", 7L, Colour.RED}));
        assertThat((long) type.fields().get(1).accessor().invokeExact(click)).isEqualTo(7L);
        assertThat(type.fields().get(0).get(click)).isEqualTo("ann");
        assertThat(type)
                .isSameAs(DataType.of(Click.class))
                .hasToString("Click{user: string, time: long, colour: Colour{RED, GREEN}}");
    }

    @Test
    void aRowHasExactHandles() throws Throwable {
        Row row = (Row) WORD.constructor().invokeExact("weir", 3L);

        assertThat((long) WORD.fields().get(1).accessor().invokeExact(row)).isEqualTo(3L);
        assertThat(row.with("count", 4L)).isEqualTo(WORD.row("weir", 4L));
        assertThat(row).hasToString("Row[word=weir, count=3]");
        assertThatThrownBy(() -> row.get("size")).hasMessageContaining("no field 'size'");
        assertThatThrownBy(() -> WORD.row("weir")).hasMessageContaining("needs 2 values");
    }

    @Test
    void typeArgumentsReachNestedFields() {
        assertThat(DataType.of(Nested.class).schema())
                .hasToString(
                        "record{pair: record{first: string, rest: list<record{first: long, rest: list<boolean>}>}, sets: map<string, set<int>>}");
        assertThat(DataType.generic(Pair.class, DataType.STRING, DataType.LONG))
                .isNotEqualTo(DataType.generic(Pair.class, DataType.STRING, DataType.INT));
    }

    @Test
    void anyAnnotationCalledNullableAllowsNull() {
        assertThat(DataType.of(Loose.class).schema())
                .hasToString(
                        "record{a: nullable<string>, b: nullable<long>, c: list<nullable<string>>, d: optional<string>, e: nullable<bytes>}");
    }

    @Test
    void nestedSealedInterfacesFlattenIntoVariantsSortedByName() {
        UnionType<?> type = (UnionType<?>) DataType.generic(Outcome.class, DataType.INT);

        assertThat(type.schema()).hasToString("union{Failure{reason: string}, Success{value: int}}");
        assertThat(type.indexOf(new Success<>(1))).isEqualTo(1);
        assertThat(type.indexOf("neither")).isEqualTo(-1);
    }

    @Test
    void aCodecAttachesToAFieldOrAClass() {
        assertThat(DataType.of(Link.class).schema()).hasToString("record{target: custom<uri>}");
        assertThat(DataType.of(Token.class)).isEqualTo(DataType.custom("token", Token.class, new TokenCodec()));
    }

    @Test
    void refusalsNameTheFieldAndTheRemedy() {
        assertRefused(Order.class, "the field Order.lines.due: java.util.Date is not a supported type", "@Encoded");
        assertRefused(Tree.class, "the field Tree.children: Tree contains itself");
        assertRefused(Concrete.class, "Concrete.names", "Declare it as List");
        assertRefused(Pair.class, "Pair takes 2 type argument(s)", "DataType.generic");
        assertRefused(long[].class, "Use a List");
        assertRefused(Row.class, "RowType.builder()");
        assertRefused(Object.class, "java.lang.Object is not a supported type");
        assertThatThrownBy(() -> RowType.builder()
                        .field("a", DataType.INT)
                        .field("a", DataType.INT)
                        .build())
                .hasMessageContaining("Two fields are named 'a'");
    }

    @Test
    @SuppressWarnings("BanSerializableRead")
    void typesSurviveJavaSerialization() throws Exception {
        List<Object> types = List.of(
                DataType.of(Click.class),
                DataType.of(Nested.class),
                DataType.of(Loose.class),
                DataType.listOf(DataType.of(Link.class)),
                DataType.generic(Outcome.class, WORD),
                DataType.custom("uri", URI.class, new UriCodec()),
                DataType.generic(Outcome.class, DataType.INT).schema());
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(types);
        }
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
            assertThat(in.readObject()).isEqualTo(types);
        }
    }

    private static void assertRefused(Class<?> javaClass, String... phrases) {
        assertThatThrownBy(() -> DataType.of(javaClass))
                .isInstanceOf(PipelineException.class)
                .hasMessageContainingAll(phrases);
    }
}
