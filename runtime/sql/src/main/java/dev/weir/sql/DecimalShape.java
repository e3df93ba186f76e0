package dev.weir.sql;

import java.math.BigDecimal;

/**
 * A decimal with as many places as any value observed has. If that takes more digits than SQL allows, trailing zeros go,
 * and failing that it is text. {@link ParquetOutput} relies on text being the last resort.
 */
final class DecimalShape implements Shape {
    static final int MAX_DIGITS = 38;

    private long wholeDigits;
    private long places;
    private long significantPlaces;

    @Override
    public String wireType() {
        return "VARCHAR";
    }

    @Override
    public Object toWire(Object value) {
        BigDecimal number = (BigDecimal) value;
        if (!fits()) {
            return number.toString();
        }
        return (number.scale() > scale() ? number.stripTrailingZeros() : number).toPlainString();
    }

    @Override
    public String fromWire(String wire) {
        return fits() ? "CAST(" + wire + " AS DECIMAL(" + MAX_DIGITS + ", " + scale() + "))" : wire;
    }

    @Override
    public boolean adapts() {
        return true;
    }

    @Override
    public void observe(Object value) {
        BigDecimal number = (BigDecimal) value;
        places = Math.max(places, number.scale());
        if (number.signum() != 0) {
            wholeDigits = Math.max(wholeDigits, (long) number.precision() - number.scale());
        }
        if (number.scale() > significantPlaces) {
            significantPlaces =
                    Math.max(significantPlaces, number.stripTrailingZeros().scale());
        }
    }

    private long scale() {
        return wholeDigits + places <= MAX_DIGITS ? places : significantPlaces;
    }

    private boolean fits() {
        return wholeDigits + significantPlaces <= MAX_DIGITS;
    }
}
