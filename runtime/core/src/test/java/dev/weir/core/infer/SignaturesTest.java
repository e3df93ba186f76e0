package dev.weir.core.infer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.error.PipelineException;
import dev.weir.function.Condition;
import dev.weir.function.Expander;
import dev.weir.function.Folder;
import dev.weir.function.LongMapper;
import dev.weir.function.Mapper;
import dev.weir.function.Output;
import dev.weir.type.DataType;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Date;
import java.util.List;
import org.junit.jupiter.api.Test;

class SignaturesTest {
    record Click(String user, long time) {
        List<String> words() {
            return List.of(user);
        }
    }

    record Box<T>(T content) {}

    sealed interface Shape {}

    record Circle() implements Shape {}

    record Square() implements Shape {}

    record Legacy(Date when) {}

    abstract static class Counting<T> implements Mapper<T, Long> {
        @Override
        public Long apply(T value) {
            return 1L;
        }
    }

    static final class CountingBoxes extends Counting<Box<String>> {}

    static final class TwoFunctions extends Counting<String> implements Condition<Click> {
        @Override
        public boolean test(Click click) {
            return true;
        }
    }

    private static final DataType<Click> CLICK = DataType.of(Click.class);

    private static <T, R> Serializable mapper(Mapper<? super T, ? extends R> function) {
        return function;
    }

    private static <R> Serializable flatMapper(Mapper<? super Click, ? extends Iterable<? extends R>> function) {
        return function;
    }

    private static <T> Serializable identity() {
        return SignaturesTest.<T, T>mapper(value -> value);
    }

    private static Box<Long> boxTimes(List<Click> clicks) {
        return new Box<>((long) clicks.size());
    }

    private static void split(Click click, Output<String> out) {
        out.emit(click.user());
    }

    private String suffix = "!";

    @Test
    void lambdas() {
        assertTypes(mapper((Click click) -> click.time() + 1), CLICK, DataType.LONG);
        long captured = suffix.length();
        suffix += "?";
        assertTypes(mapper((Click click) -> click.user() + captured + suffix), CLICK, DataType.STRING);
        Folder<Long, Click> folder = (sum, click) -> sum + click.time() + captured;
        assertThat(Signatures.parameter(folder, 1).require("It")).isEqualTo(CLICK);
        LongMapper<Click> primitive = Click::time;
        assertTypes(primitive, CLICK, DataType.LONG);
    }

    @Test
    void references() {
        assertTypes(mapper(Click::user), CLICK, DataType.STRING);
        assertTypes(mapper(suffix::concat), DataType.STRING, DataType.STRING);
        assertTypes(SignaturesTest.<String, BigDecimal>mapper(BigDecimal::new), DataType.STRING, DataType.DECIMAL);
        assertTypes(SignaturesTest.<Click, String>mapper(String::valueOf), CLICK, DataType.STRING);
    }

    @Test
    void aReferencedMethodSuppliesTypeArguments() {
        assertTypes(
                mapper(SignaturesTest::boxTimes), DataType.listOf(CLICK), DataType.generic(Box.class, DataType.LONG));
        assertThat(Signatures.resultElement(flatMapper(Click::words)).require("It"))
                .isEqualTo(DataType.STRING);
        Expander<Click, String> expander = SignaturesTest::split;
        assertThat(Signatures.parameterElement(expander, 1).require("It")).isEqualTo(DataType.STRING);
    }

    @Test
    void classes() {
        assertTypes(new CountingBoxes(), DataType.generic(Box.class, DataType.STRING), DataType.LONG);
        assertTypes(new Counting<Click>() {}, CLICK, DataType.LONG);
        assertThat(Signatures.typeArgument(CountingBoxes.class, Mapper.class, 1).require("It"))
                .isEqualTo(DataType.LONG);
    }

    @Test
    void vagueSignaturesAreUnknown() {
        assertUnknown(Signatures.result(identity()));
        assertUnknown(Signatures.result(mapper((Click click) -> click.time() > 0 ? new Circle() : new Square())));
        assertUnknown(Signatures.result(mapper((Click click) -> new Box<>(click))));
        assertUnknown(Signatures.resultElement(flatMapper(click -> List.of(click.user()))));
        assertUnknown(Signatures.typeArgument(Counting.class, Mapper.class, 0));
        assertUnknown(Signatures.parameter(new TwoFunctions(), 0));
    }

    @Test
    void anUnsupportedClassKeepsItsReasonUntilTheTypeIsNeeded() {
        InferredType legacy = Signatures.parameter(mapper(Legacy::when), 0);

        assertThat(legacy.isResolved()).isFalse();
        assertThat(legacy.or(InferredType.of(CLICK)).require("It")).isEqualTo(CLICK);
        assertThat(legacy.or(InferredType.unknown())).isSameAs(legacy);
        assertThatThrownBy(() -> InferredType.unknown().or(legacy).require("The type of its key"))
                .isInstanceOf(PipelineException.class)
                .hasMessageContainingAll("The type of its key is not supported", "Legacy.when");
    }

    private static void assertTypes(Serializable function, DataType<?> parameter, DataType<?> result) {
        assertThat(Signatures.parameter(function, 0).require("The parameter")).isEqualTo(parameter);
        assertThat(Signatures.result(function).require("The result")).isEqualTo(result);
    }

    private static void assertUnknown(InferredType type) {
        assertThatThrownBy(() -> type.require("It")).hasMessageContainingAll("It is not known", ".as(type)");
    }
}
