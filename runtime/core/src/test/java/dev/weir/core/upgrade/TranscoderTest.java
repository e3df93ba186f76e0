package dev.weir.core.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.core.codec.ByteReader;
import dev.weir.core.codec.Codec;
import dev.weir.type.DataType;
import dev.weir.type.Default;
import dev.weir.type.Schema;
import dev.weir.type.VariantName;
import dev.weir.upgrade.Migration;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class TranscoderTest {
    enum OldSize {
        SMALL,
        LARGE
    }

    enum Size {
        LARGE,
        MEDIUM,
        SMALL
    }

    record OldItem(String name, int count, OldSize size) {}

    record Item(
            Size size,
            long count,
            @Nullable String name,
            Optional<String> note,
            @Default("PT5S") Duration pause,
            @Default("[]") List<String> tags) {}

    sealed interface OldShape {
        @VariantName("Square")
        record OldSquare(int side) implements OldShape {}
    }

    sealed interface Shape {
        record Circle(double radius) implements Shape {}

        record Square(long side) implements Shape {}
    }

    record Name(String name) {}

    record Title(String title) {}

    record Counted(String name, long count) {}

    record BadDefault(String name, @Default("yes") boolean open) {}

    private final RuleBook book = new RuleBook();

    private <T> Transcoder<T> transcoder(DataType<?> from, DataType<T> to) {
        return Transcoder.between(from.schema(), to, book.rules().forValues(List.of("state")));
    }

    private <A, B> B convert(A value, DataType<A> from, DataType<B> to) {
        ByteReader in = new ByteReader(Codec.of(from).encode(value));
        B converted = transcoder(from, to).read(in);
        assertThat(in.hasRemaining()).isFalse();
        return converted;
    }

    private List<Obstacle> obstacles(Class<?> from, Class<?> to) {
        return transcoder(DataType.of(from), DataType.of(to)).obstacles();
    }

    @Test
    void safeChangesApplyAtAnyDepth() {
        Item expected = new Item(Size.SMALL, 3, "nail", Optional.empty(), Duration.ofSeconds(5), List.of());

        assertThat(convert(
                        Map.of(
                                1,
                                List.of(Optional.of(Set.of(new OldItem("nail", 3, OldSize.SMALL))), Optional.empty())),
                        DataType.mapOf(
                                DataType.INT,
                                DataType.listOf(DataType.optionalOf(DataType.setOf(DataType.of(OldItem.class))))),
                        DataType.mapOf(
                                DataType.LONG,
                                DataType.listOf(DataType.optionalOf(DataType.setOf(DataType.of(Item.class)))))))
                .isEqualTo(Map.of(1L, List.of(Optional.of(Set.of(expected)), Optional.empty())));
    }

    @Test
    void aVariantKeepsItsMeaningWhenAnotherComesBeforeIt() {
        assertThat(convert(new OldShape.OldSquare(2), DataType.of(OldShape.class), DataType.of(Shape.class)))
                .isEqualTo(new Shape.Square(2));
    }

    @Test
    void exactlyTheLosslessWideningsApply() {
        Map<DataType<?>, Number> extremes = Map.of(
                DataType.BYTE,
                Byte.MIN_VALUE,
                DataType.SHORT,
                Short.MAX_VALUE,
                DataType.INT,
                Integer.MAX_VALUE,
                DataType.LONG,
                Long.MAX_VALUE,
                DataType.FLOAT,
                0.1f,
                DataType.DOUBLE,
                0.1,
                DataType.DECIMAL,
                new BigDecimal("0.1"));
        List<String> allowed = new ArrayList<>();
        extremes.forEach((from, value) -> extremes.keySet().forEach(to -> {
            if (!from.equals(to) && transcoder(from, to).obstacles().isEmpty()) {
                allowed.add(from + ">" + to);
                assertThat(exactly((Number) convert(value, from.schema().toDataType(), to)))
                        .isEqualByComparingTo(exactly(value));
            }
        }));

        assertThat(allowed)
                .containsExactlyInAnyOrder(
                        ("byte>short byte>int byte>long byte>float byte>double byte>decimal short>int short>long short>float"
                                        + " short>double short>decimal int>long int>double int>decimal long>decimal float>double")
                                .split(" ", -1));
    }

    private static BigDecimal exactly(Number number) {
        return number instanceof Float || number instanceof Double
                ? new BigDecimal(number.doubleValue())
                : new BigDecimal(number.toString());
    }

    @Test
    void aValueMayBecomeAbsentButNotRequired() {
        DataType<String> nullable = DataType.nullable(DataType.STRING);
        DataType<Optional<String>> optional = DataType.optionalOf(DataType.STRING);

        assertThat(convert("a", DataType.STRING, optional)).contains("a");
        assertThat(convert(null, nullable, optional)).isEmpty();
        assertThat(convert(Optional.empty(), optional, nullable)).isNull();
        assertThat(convert(Optional.empty(), optional, DataType.nullable(optional)))
                .isEmpty();
        assertThat(transcoder(nullable, DataType.STRING).obstacles()).hasSize(1);
    }

    @Test
    void anAddedFieldNeedsAWellFormedDefault() {
        assertThat(obstacles(Name.class, Counted.class)).singleElement().satisfies(obstacle -> {
            assertThat(obstacle.difference()).isEqualTo("The field 'count' was added, and has no default.");
            assertThat(obstacle.remedy())
                    .contains(
                            "@Default(\"0\")",
                            "p.upgrades().migrate(\"state\", Migration.fromRow(\"record{name: string}\", Counted.class, old -> ...));");
        });
        assertThat(obstacles(Name.class, BadDefault.class).get(0).difference())
                .contains("\"yes\", which is no boolean");
    }

    @Test
    void aRemovedFieldIsRenamedOrDropped() {
        assertThat(obstacles(Name.class, Title.class).get(0).remedy())
                .contains("renameField(Title.class, \"name\", \"title\");", "dropField(Title.class, \"name\");");

        book.renameField(Title.class, "name", "title").dropField(Name.class, "count");

        assertThat(convert(new Name("a"), DataType.of(Name.class), DataType.of(Title.class)))
                .isEqualTo(new Title("a"));
        assertThat(convert(new Counted("a", 1), DataType.of(Counted.class), DataType.of(Name.class)))
                .isEqualTo(new Name("a"));
        assertThat(transcoder(DataType.of(Title.class), DataType.of(Title.class))
                        .isIdentity())
                .isTrue();
    }

    @Test
    void aRemovedConstantOrVariantIsRefused() {
        assertThat(obstacles(Size.class, OldSize.class))
                .extracting(Obstacle::difference)
                .containsExactly("The constant 'MEDIUM' was removed.");
        assertThat(obstacles(Shape.class, OldShape.class))
                .extracting(Obstacle::difference)
                .contains("The variant 'Circle' was removed.");

        DataType<Object> names = Schema.parse("enum{LARGE, MEDIUM, SMALL}").toDataType();
        book.migrate(
                "state",
                Migration.of(
                        names, DataType.of(OldSize.class), old -> old.equals("SMALL") ? OldSize.SMALL : OldSize.LARGE));

        assertThat(convert(Size.MEDIUM, DataType.of(Size.class), DataType.of(OldSize.class)))
                .isEqualTo(OldSize.LARGE);
    }

    @Test
    void aMigrationGoesBeforeAWideningAndOnlyFromItsOwnSchema() {
        book.migrate("state", Migration.of(Integer.class, Long.class, seconds -> seconds * 1000L));

        assertThat(convert(2, DataType.INT, DataType.LONG)).isEqualTo(2000);
        assertThat(convert(2L, DataType.LONG, DataType.LONG)).isEqualTo(2);
        assertThatThrownBy(() -> Migration.of(Long.class, Long.class, old -> old))
                .hasMessageContaining("could not be told from old");
    }

    @Test
    void whatAMigrationReturnsIsChecked() {
        book.migrate("state", Migration.fromRow("record{name: string}", Title.class, old -> new Title(null)));

        assertThatThrownBy(() -> convert(new Name("a"), DataType.of(Name.class), DataType.of(Title.class)))
                .hasMessageContainingAll("name=a", "title");
    }

    @Test
    void membersOfASetMayNotMerge() {
        book.dropField(Name.class, "count");

        assertThatThrownBy(() -> convert(
                        Set.of(new Counted("a", 1), new Counted("a", 2)),
                        DataType.setOf(DataType.of(Counted.class)),
                        DataType.setOf(DataType.of(Name.class))))
                .hasMessageContaining("both become Name[name=a]");
    }
}
