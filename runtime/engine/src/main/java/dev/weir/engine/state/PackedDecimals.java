package dev.weir.engine.state;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The three cells in which {@link Packing} keeps a decimal: its digits and its scale, or if it is too long for that, itself. */
final class PackedDecimals {
    private static final int DIGITS_IN_A_LONG = 18;

    private PackedDecimals() {}

    static long digits(BigDecimal decimal) {
        return fits(decimal) ? decimal.scaleByPowerOfTen(decimal.scale()).longValue() : 0;
    }

    static @Nullable Object ifTooLong(BigDecimal decimal) {
        return fits(decimal) ? null : decimal;
    }

    static BigDecimal join(long digits, int scale, @Nullable Object tooLong) {
        return tooLong == null ? BigDecimal.valueOf(digits, scale) : (BigDecimal) tooLong;
    }

    private static boolean fits(BigDecimal decimal) {
        return decimal.precision() <= DIGITS_IN_A_LONG;
    }
}
