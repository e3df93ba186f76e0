package dev.weir.sql;

import java.math.BigDecimal;

/** A decimal with as many places as any value observed has, or text if that takes more digits than SQL allows. */
final class DecimalShape implements Shape {
    static final int MAX_DIGITS = 38;

    private long wholeDigits;
    private long places;

    @Override
    public String wireType() {
        return "VARCHAR";
    }

    @Override
    public Object toWire(Object value) {
        return fits() ? ((BigDecimal) value).toPlainString() : value.toString();
    }

    @Override
    public String fromWire(String wire) {
        return fits() ? "CAST(" + wire + " AS DECIMAL(" + MAX_DIGITS + ", " + places + "))" : wire;
    }

    @Override
    public boolean adapts() {
        return true;
    }

    @Override
    public void observe(Object value) {
        BigDecimal number = (BigDecimal) value;
        wholeDigits = Math.max(wholeDigits, (long) number.precision() - number.scale());
        places = Math.max(places, number.scale());
    }

    private boolean fits() {
        return wholeDigits + places <= MAX_DIGITS;
    }
}
