package dev.weir.type;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** A choice among records: a sealed interface or, without the classes, rows told apart by their type's name. */
public final class UnionType<T> extends AbstractType<T> implements DataType<T> {
    private final List<RecordType<?>> variants;
    private final Map<String, Integer> indexes;

    UnionType(Class<T> javaClass, Collection<? extends RecordType<?>> variants) {
        super(javaClass);
        List<RecordType<?>> sorted = new ArrayList<>(variants);
        sorted.sort(Comparator.comparing(RecordType::name));
        this.variants = List.copyOf(sorted);
        this.indexes = Names.index(sorted.stream().map(RecordType::name).toList(), "variants");
    }

    /** A choice among rows whose types come from {@link RowType.Builder#buildVariant}. */
    public static UnionType<Row> ofRows(List<RowType> variants) {
        return new UnionType<>(Row.class, variants);
    }

    /** The variants in the order of their names, so that moving a class changes nothing. */
    public List<RecordType<?>> variants() {
        return variants;
    }

    /** The position of a value's type among the {@link #variants()}, or -1. */
    public int indexOf(Object value) {
        if (value instanceof Row row) {
            return javaClass() == Row.class ? indexOfName(row.type().name()) : -1;
        }
        for (int i = 0; i < variants.size(); i++) {
            if (variants.get(i).javaClass() == value.getClass()) {
                return i;
            }
        }
        return -1;
    }

    /** The position of the variant with this {@link RecordType#name()}, or -1. */
    public int indexOfName(String name) {
        return indexes.getOrDefault(name, -1);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.visitUnion(this);
    }

    @Override
    Object identity() {
        return variants;
    }
}
