package dev.weir.json;

import static dev.weir.json.JsonFormsTest.quoted;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.error.WeirException;
import dev.weir.json.JsonFormsTest.Point;
import dev.weir.json.JsonFormsTest.Shape;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonErrorsTest {
    record Order(
            long id,
            @Nullable String name,
            Optional<BigDecimal> price,
            Optional<Instant> time,
            Optional<Float> weight,
            Optional<DayOfWeek> day,
            Optional<UUID> token,
            Optional<List<Point>> route,
            Optional<Map<Integer, Boolean>> flags,
            Optional<Map<Double, Integer>> pairs,
            Optional<Shape> shape) {
        Order {
            if (id < 0) {
                throw new IllegalArgumentException("negative id");
            }
        }
    }

    record Route(List<Point> points) {}

    private final Json<Order> json = Json.of(Order.class);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {}                                   | lacks the field 'id'
            {'id':null}                          | 'id' is null, but must be a whole number
            {'id':1.5}                           | 'id' is 1.5, but must be a whole number
            {'id':'1.5'}                         | 'id' is "1.5", but must be a whole number
            {'id':''}                            | 'id' is "", but must be a whole number
            {'id':'9223372036854775808'}         | 'id' is "9223372036854775808", but must be a whole number
            {'price':'1,234'}                    | 'price' is "1,234", but must be a number
            {'price':'1e-1001'}                  | 'price' is "1e-1001"
            {'weight':'1f'}                      | 'weight' is "1f", but must be a number
            {'weight':'1e39'}                    | within the range of a float
            {'id':9223372036854775808}           | 'id' is 9223372036854775808, but must be a whole number
            {'id':1e999999999}                   | 'id' is 1e999999999
            {'id':1,'id':1}                      | 'id' appears twice
            {'name':null,'name':'a'}             | 'name' appears twice
            {'id':-1}                            | constructor of Order(id=-1
            {'name':true}                        | 'name' is true, but must be a string
            {'name':{}}                          | 'name' is an object, but must be a string
            {'price':'1\\u001b'}                 | 'price' is "1\\u001B", but must be a number
            {'price':1e-1001}                    | 'price' is 1e-1001
            {'price':0e99999999999}              | 'price' is 0e99999999999
            {'weight':1e39}                      | within the range of a float
            {'time':'2027-01-02T03:04:05'}       | must be an ISO 8601 time with a zone
            {'time':1798859045}                  | unit of an epoch number is not guessed
            {'day':'monday'}                     | must be one of MONDAY, TUESDAY
            {'token':'1-1-1-1-1'}                | must be a UUID
            {'route':[{'x':1,'y':2},{'x':1}]}    | 'route[1]' lacks the field 'y'
            {'route':[{'x':2147483648}]}         | 'route[0].x' is 2147483648
            {'route':[null]}                     | 'route[0]' is null
            {'flags':{'one':true}}               | 'flags.one' is a key of a map
            {'flags':{'1':true,'01':true}}       | 'flags.01' appears twice
            {'flags':{'1':1}}                    | must be true or false
            {'pairs':[[1]]}                      | 'pairs[0]' is too short
            {'pairs':[[1,2,3]]}                  | 'pairs[0][2]' is one too many
            {'pairs':[[1,2],[1,3]]}              | repeats an earlier key
            {'shape':{}}                         | 'shape' lacks the field 'type'
            {'shape':{'type':'Star'}}            | 'shape.type' is "Star", but must be one of Circle, Empty
            {'shape':{'a':1,'type':3}}           | 'shape.type' is 3
            {'shape':{'type':'Empty','type':1}}  | 'shape.type' appears twice
            {'shape':{'a':1 'type':'Empty'}}     | malformed near column 17
            [{'id':1}]                           | is an array, but must be an object. If it lists the records
            null                                 | is null, but must be an object
            {'id':1}{'id':2}                     | More follows the JSON value, in column 9
            {'id':1,'name':'é'},                 | More follows the JSON value, in column 20
            {'id':1                              | ends before its value is complete
            {'id':1,'name':'a                    | ends before its value is complete
            {'id':1,}                            | malformed near column 9
            {'id':1]                             | malformed near column 8
            {'id':01}                            | malformed
            {'weight':NaN}                       | malformed
            // comment                           | malformed near column 1
            ` `                                  | blank
            """)
    void namesTheFaultAndReadsOn(String text, String message) {
        assertThat(json.read(quoted("{'id':1}")).id()).isEqualTo(1);

        assertThatThrownBy(() -> json.read(quoted(text)))
                .isInstanceOf(WeirException.class)
                .hasMessageContaining(message)
                .hasMessageNotContainingAny("Feature", "Source:", "`");

        assertThat(json.read(quoted("{'id':2}")).id()).isEqualTo(2);
    }

    @Test
    void findsSurplusBeyondTheParsersBuffer() {
        assertThatThrownBy(() -> json.read(quoted("{'id':1}") + " ".repeat(20_000) + "x"))
                .hasMessageContaining("column 20009");
    }

    @Test
    void refusesAnEndlessNumberInQuotes() {
        assertThatThrownBy(() -> json.read(quoted("{'price':'" + "9".repeat(1001) + "'}")))
                .hasMessageContaining("must be a number");
    }

    @Test
    void checksUtf8EvenInFieldsThatItSkips() {
        byte[] overlong = quoted("{'id':1,'other':'\u00C0\u0080'}").getBytes(ISO_8859_1);

        assertThatThrownBy(() -> json.read(overlong, 0, overlong.length)).hasMessageContaining("0xC0 in column 18");
    }

    @Test
    void allowsAThousandLevelsAndNoMore() {
        assertThat(json.read(nested(1000)).id()).isEqualTo(1);
        assertThatThrownBy(() -> json.read(nested(1001)))
                .isInstanceOf(WeirException.class)
                .hasMessageContainingAll("nesting depth", "1000")
                .hasMessageNotContaining("`");
    }

    private static String nested(int depth) {
        return quoted("{'id':1,'deep':") + "[".repeat(depth - 1) + "]".repeat(depth - 1) + "}";
    }

    @Test
    void refusesToWriteANullThatItCouldNotReadBack() {
        Json<Route> routes = Json.of(Route.class);

        assertThatThrownBy(() -> routes.write(new Route(null))).hasMessageContaining("'points' is null");
        assertThatThrownBy(() -> routes.write(new Route(Arrays.asList(new Point(1, 2), null))))
                .hasMessageContaining("'points[1]' is null");
        assertThat(routes.write(new Route(List.of()))).isEqualTo(quoted("{'points':[]}"));
    }
}
