package dev.weir.core.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.error.WeirException;
import dev.weir.type.DataType;
import dev.weir.type.RowType;
import dev.weir.type.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class FreezerTest {
    private final Freezer<Samples.Order> orders = Freezer.of(DataType.of(Samples.Order.class));

    private static Samples.Order tagged(List<String> tags) {
        return new Samples.Order(1, null, List.of(new Samples.Line("tea", tags)));
    }

    @Test
    void anImmutableValueIsKept() {
        Samples.Order order = tagged(List.of("green", "loose", "fresh"));
        Map<String, Set<Integer>> map = Map.of("a", Set.of(1, 2, 3), "b", Set.of(1));

        assertThat(orders.freeze(order)).isSameAs(order);
        assertThat(orders.expose(order)).isSameAs(order);
        assertThat(Freezer.of(DataType.mapOf(DataType.STRING, DataType.setOf(DataType.INT)))
                        .freeze(map))
                .isSameAs(map);
    }

    @Test
    void aListDeepInsideIsCopiedOnceEvenBehindAView() {
        List<String> tags = new ArrayList<>(List.of("green"));
        Samples.Order frozen = orders.freeze(tagged(Collections.unmodifiableList(tags)));
        tags.clear();

        assertThat(frozen).isEqualTo(tagged(List.of("green")));
        assertThat(orders.freeze(frozen)).isSameAs(frozen);
        assertThatThrownBy(() -> frozen.lines().get(0).tags().clear())
                .isInstanceOf(UnsupportedOperationException.class);
    }

    @Test
    void setsAndMapsComeBackUnmodifiable() {
        Map<String, Set<Integer>> map = new HashMap<>(Map.of("a", new HashSet<>(Set.of(1))));
        Map<String, Set<Integer>> frozen = Freezer.of(DataType.mapOf(DataType.STRING, DataType.setOf(DataType.INT)))
                .freeze(map);

        assertThat(frozen).isEqualTo(map);
        assertThatThrownBy(frozen::clear).isInstanceOf(UnsupportedOperationException.class);
        assertThatThrownBy(() -> frozen.get("a").remove(1)).isInstanceOf(UnsupportedOperationException.class);
        assertThatThrownBy(() -> frozen.entrySet().iterator().next().setValue(Set.of()))
                .isInstanceOf(UnsupportedOperationException.class);
    }

    @Test
    void arraysAndCustomValuesAreCopiedBothWays() {
        Freezer<Samples.Pair<List<byte[]>, BitSet>> freezer =
                Freezer.of(DataType.generic(Samples.Pair.class, DataType.listOf(DataType.BYTES), Samples.BITS));
        var original = new Samples.Pair<>(List.of(new byte[] {1}), new BitSet());
        var stored = freezer.freeze(original);
        for (var outside : List.of(original, freezer.expose(stored))) {
            outside.first().get(0)[0] = 9;
            outside.second().set(3);
        }

        assertThat(stored.first().get(0)).containsExactly(1);
        assertThat(stored.second().isEmpty()).isTrue();
    }

    @Test
    void aNullIsRefusedByItsPath() {
        assertThatThrownBy(() -> orders.freeze(tagged(Arrays.asList("green", null))))
                .isInstanceOf(WeirException.class)
                .hasMessageContainingAll("'lines[].tags[]' of Order", "is null", "@Nullable");
        assertThatThrownBy(() -> orders.freeze(null)).hasMessageStartingWith("A value of Order");
    }

    @Test
    void aValueOfAnotherTypeIsRefused() {
        RowType counts = RowType.builder().field("count", DataType.LONG).build();
        Object strings = Freezer.of(DataType.listOf(DataType.STRING)).freeze(new ArrayList<>(List.of("a")));

        assertMisfit("record{count: long}", counts.row(1), "'count'", "java.lang.Integer");
        assertMisfit("record{total: long}", counts.row(1L), "a row of record{count: long}");
        assertMisfit("union{A{count: long}}", counts.row(1L), "a row of");
        assertMisfit("enum{A}", "B", "enum{A}");
        assertMisfit("list<long>", strings, "java.lang.String");
        assertMisfit("set<string>", strings, "set<string>");
        assertMisfit("optional<long>", Optional.of("a"), "java.lang.String");
    }

    private static void assertMisfit(String schema, Object value, String... phrases) {
        assertThatThrownBy(() -> Freezer.of(Schema.parse(schema).toDataType()).freeze(value))
                .isInstanceOf(WeirException.class)
                .hasMessageContainingAll(phrases);
    }
}
