package dev.weir.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.error.WeirException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaTest {
    record Before(String user, int visits) {}

    record After(String user, int visits) {}

    @Test
    void classNamesAreNotPartOfASchema() {
        assertThat(DataType.of(Before.class)).isNotEqualTo(DataType.of(After.class));
        assertThat(DataType.of(Before.class).schema())
                .isEqualTo(DataType.of(After.class).schema());
    }

    @Test
    void anyNameSurvivesTheText() {
        Schema schema = RowType.builder()
                .field("a \"b\", c}", DataType.INT)
                .field("", DataType.INT)
                .field("größe", DataType.INT)
                .build()
                .schema();

        assertThat(schema).hasToString("record{\"a \"\"b\"\", c}\": int, \"\": int, \"größe\": int}");
        assertThat(((RowType) (DataType<?>) schema.toDataType()).fields())
                .extracting(Field::name)
                .containsExactly("a \"b\", c}", "", "größe");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "lung", "list<int", "int int", "record{a int}", "record{\"a: int}", "map<int>", "enum{A,}"})
    void malformedTextIsRefusedWithItsPlace(String text) {
        assertThatThrownBy(() -> Schema.parse(text))
                .isInstanceOf(WeirException.class)
                .hasMessageContaining("at character");
    }

    @Test
    void nestingIsLimited() {
        assertThatThrownBy(() -> Schema.parse("list<".repeat(100_000))).hasMessageContaining("more than 100 deep");
    }

    @Test
    void differencesAreSentences() {
        Schema stored =
                Schema.parse("record{id: int, old: string, lines: list<record{size: enum{S, M}}>, pay: union{Card{}}}");
        Schema current = Schema.parse(
                "record{lines: list<record{size: enum{S, M, L}}>, id: long, pay: union{Cash{}}, note: string}");

        assertThat(current.differences(current)).isEmpty();
        assertThat(current.differences(stored))
                .containsExactly(
                        "The field 'old' was removed.",
                        "The field 'note' was added.",
                        "The order of the fields was [id, lines, pay] and is now [lines, id, pay].",
                        "The type of 'id' was int and is now long.",
                        "The constant 'L' of 'lines[].size' was added.",
                        "The variant 'Card' of 'pay' was removed.",
                        "The variant 'Cash' of 'pay' was added.");
    }
}
