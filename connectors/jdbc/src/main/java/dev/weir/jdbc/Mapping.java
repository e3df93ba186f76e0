package dev.weir.jdbc;

import dev.weir.error.WeirException;
import dev.weir.text.Excerpts;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;

/** A shape, tied to the columns of a table that was found to fit it. Immutable. */
record Mapping(Shape shape, List<Tie> keys, List<Tie> values) {
    record Tie(Cell cell, Column column, Limit limit) {
        String quoted() {
            return Sql.name(column.name());
        }
    }

    String quoted() {
        return Sql.name(shape.target.name());
    }

    List<Tie> all() {
        return Stream.concat(keys.stream(), values.stream()).toList();
    }

    void checkKey(Object key) {
        check(keys, key);
    }

    void checkValue(Object value) {
        check(values, value);
    }

    private void check(List<Tie> ties, Object whole) {
        for (int index = 0; index < ties.size(); index++) {
            Tie tie = ties.get(index);
            Object part = tie.cell().partOf(whole);
            if (part != null && tie.cell().kind == Kind.UNSIGNED) {
                part = new BigDecimal(tie.cell().write(part)); // the number, and not its bits
            }
            String objection = part == null ? null : tie.limit().objection(part);
            if (objection != null) {
                throw misfit(tie.column(), String.valueOf(part), objection);
            }
        }
    }

    private WeirException misfit(Column column, String value, String objection) {
        return new WeirException(
                "The value " + Excerpts.shorten(value) + " does not fit the column " + column.name() + " ("
                        + column.declared() + ") of table " + shape.target.name() + ": it " + objection
                        + ". Change the value, or the column's type.");
    }
}
