package dev.weir.json;

import static dev.weir.json.JsonFormsTest.quoted;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.error.WeirException;
import dev.weir.type.CustomType;
import dev.weir.type.DataType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RawJsonTest {
    record Message(RawJson first, List<RawJson> more, RawJson last) {}

    private final Json<Message> json = Json.of(Message.class);

    @ParameterizedTest
    @ValueSource(strings = {"7", "-0", "1.50E+3", "'7'", "''", "'\\u00e9 é𝄞\\n '", "true", "null", "[ 1, {'a': []} ]"})
    void comesBackAsItWasGiven(String value) {
        String compact = quoted("{'first':V,'more':[V,V],'last':V}".replace("V", value));
        String spaced = quoted("{ 'first' : V , 'more' : [ V , V ] , 'last' : V }".replace("V", value));

        assertThat(json.write(json.read(compact))).isEqualTo(compact);
        assertThat(json.write(json.read(spaced))).isEqualTo(compact);
        assertThat(RawJson.parse(quoted(" " + value + " "))).hasToString(quoted(value));
    }

    @Test
    void crossesTheParsersBufferAtAnyPlace() {
        for (int length = 7950; length < 8050; length++) {
            String text = quoted("{'first':'" + "x".repeat(length) + "','more':[123456,'abc',{'a':1}],'last':1.25}");

            assertThat(json.write(json.read(text))).isEqualTo(text);
        }
    }

    @Test
    void staysOnOneLine() {
        assertThat(RawJson.parse("[1,\r\n2]")).hasToString("[1,  2]");
    }

    @Test
    void canBeStored() {
        CustomType<RawJson> type = (CustomType<RawJson>) DataType.of(RawJson.class);
        RawJson value = RawJson.parse(quoted("['é']"));

        assertThat(type.fromBytes(type.toBytes(value))).isEqualTo(value);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "word", "1,'admin':true", "[1", "['\\q']"})
    void holdsNothingButOneValue(String text) {
        assertThatThrownBy(() -> RawJson.parse(quoted(text))).isInstanceOf(WeirException.class);
    }
}
