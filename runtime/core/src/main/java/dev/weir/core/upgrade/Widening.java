package dev.weir.core.upgrade;

import dev.weir.type.DataType;
import dev.weir.type.ScalarType;
import java.math.BigDecimal;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The conversions between numbers that keep every value exactly. */
final class Widening {
    private static final int FLOAT_DIGITS = 24;
    private static final int DOUBLE_DIGITS = 53;

    private Widening() {}

    /** Returns null if some stored value would not fit. */
    static @Nullable Function<Number, Object> between(DataType<?> stored, DataType<?> current) {
        if (!(stored instanceof ScalarType<?> was && current instanceof ScalarType<?> now)) {
            return null;
        }
        if (was.kind() == ScalarType.Kind.FLOAT) {
            return now.kind() == ScalarType.Kind.DOUBLE ? Number::doubleValue : null;
        }
        return switch (was.kind()) {
            case BYTE -> ofInteger(Byte.SIZE, now);
            case SHORT -> ofInteger(Short.SIZE, now);
            case INT -> ofInteger(Integer.SIZE, now);
            case LONG -> ofInteger(Long.SIZE, now);
            default -> null;
        };
    }

    private static @Nullable Function<Number, Object> ofInteger(int bits, ScalarType<?> current) {
        return switch (current.kind()) {
            case SHORT -> bits <= Short.SIZE ? Number::shortValue : null;
            case INT -> bits <= Integer.SIZE ? Number::intValue : null;
            case LONG -> Number::longValue;
            case FLOAT -> bits <= FLOAT_DIGITS ? Number::floatValue : null;
            case DOUBLE -> bits <= DOUBLE_DIGITS ? Number::doubleValue : null;
            case DECIMAL -> number -> BigDecimal.valueOf(number.longValue());
            default -> null;
        };
    }
}
