package dev.weir.jdbc;

import static java.util.Objects.requireNonNull;

import dev.weir.error.PipelineException;
import dev.weir.type.DataType;
import dev.weir.type.RecordType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns that a target's types ask for, and the way between its values and their cells of text. */
final class Shape {
    final Target target;
    final List<Cell> keys;
    final List<Cell> values;

    /** Tells the edits that were made for these columns from those of another table, or of an earlier pipeline. */
    final int id;

    Shape(Target target) {
        List<Cell> row = Cell.allOf(target.valueType(), target.table().valueColumn());
        this.target = target;
        this.keys = target.keyType() != null ? keyCells(target, target.keyType()) : pickedCells(target, row);
        this.values = row.stream().filter(cell -> !keys.contains(cell)).toList();
        this.id = (target.name() + namesOf(keys) + namesOf(values)).hashCode();
        refuseMisfits();
    }

    private static List<Cell> keyCells(Target target, DataType<?> keyType) {
        List<Cell> cells = Cell.allOf(keyType, "key");
        List<String> names = target.table().keyColumns();
        if (!names.isEmpty() && names.size() != cells.size()) {
            throw new PipelineException("The key " + keyType + " needs " + cells.size() + " columns of table "
                    + target.name() + ", but " + names + " are named.");
        }
        return names.isEmpty()
                ? cells
                : IntStream.range(0, cells.size())
                        .mapToObj(index -> cells.get(index).named(names.get(index)))
                        .toList();
    }

    private static List<Cell> pickedCells(Target target, List<Cell> row) {
        List<String> names = target.table().keyColumns();
        if (target.use() == Target.Use.UPSERT && names.isEmpty()) {
            throw new PipelineException("An upsert into " + target.name() + " needs a key. Pick it from " + namesOf(row)
                    + " with key(...).");
        }
        return names.stream()
                .map(name -> row.stream()
                        .filter(cell -> cell.answersTo(name))
                        .findFirst()
                        .orElseThrow(() -> new PipelineException("The key " + name + " of table " + target.name()
                                + " is not one of " + namesOf(row) + ".")))
                .toList();
    }

    private void refuseMisfits() {
        for (Cell key : keys) {
            if (key.mayBeAbsent || key.kind == Kind.JSON || key.kind == Kind.FLOAT || key.kind == Kind.DOUBLE) {
                throw new PipelineException("The key column " + key.name + " of table " + target.name()
                        + " would be nullable, nested or a floating-point number. Key by plain, exact values.");
            }
            if (target.writes() && values.stream().anyMatch(value -> value.answersTo(key.name))) {
                throw new PipelineException("The column " + key.name + " of table " + target.name()
                        + " is in both the key and the value. Take it out of the value.");
            }
        }
    }

    private static List<String> namesOf(List<Cell> cells) {
        return cells.stream().map(cell -> cell.name).toList();
    }

    /** The key's cells, and then the value's. */
    List<Cell> cells() {
        return Stream.concat(keys.stream(), values.stream()).toList();
    }

    List<String> keyTexts(Object key) {
        List<String> texts = new ArrayList<>(keys.size());
        for (Cell cell : keys) {
            Object part = requireNonNull(cell.partOf(key));
            texts.add(cell.write(part instanceof BigDecimal number ? number.stripTrailingZeros() : part));
        }
        return texts;
    }

    /** Empty for null, which stands for no row. */
    Optional<List<@Nullable String>> valueTexts(@Nullable Object value) {
        if (value == null) {
            return Optional.empty();
        }
        List<@Nullable String> texts = new ArrayList<>(values.size());
        for (Cell cell : values) {
            Object part = cell.partOf(value);
            texts.add(part == null ? null : cell.write(part));
        }
        return Optional.of(texts);
    }

    Object valueOf(List<@Nullable String> texts) {
        @Nullable Object[] parts = new Object[values.size()];
        for (int index = 0; index < parts.length; index++) {
            parts[index] = values.get(index).read(texts.get(index));
        }
        if (target.valueType() instanceof RecordType<?> record) {
            return record.create(parts);
        }
        return requireNonNull(parts[0], "The value is NULL.");
    }

    boolean isSame(Optional<List<@Nullable String>> one, Optional<List<@Nullable String>> other) {
        if (one.isEmpty() || other.isEmpty()) {
            return one.isEmpty() == other.isEmpty();
        }
        for (int index = 0; index < values.size(); index++) {
            if (!values.get(index).isSame(one.get().get(index), other.get().get(index))) {
                return false;
            }
        }
        return true;
    }

    String placeOf(Edit edit) {
        return keys.isEmpty()
                ? "a row of table " + target.name()
                : "the row of table " + target.name() + " with " + listed(keys, edit.key());
    }

    String textOf(Optional<List<@Nullable String>> row) {
        return row.map(texts -> listed(values, texts)).orElse("no row");
    }

    private static String listed(List<Cell> cells, List<? extends @Nullable String> texts) {
        return IntStream.range(0, cells.size())
                .mapToObj(index -> cells.get(index).name + " = " + texts.get(index))
                .collect(Collectors.joining(", "));
    }
}
