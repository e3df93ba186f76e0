package dev.weir.type;

import java.util.List;

/** A {@link List}. */
public final class ListType<E> extends AbstractType<List<E>> implements DataType<List<E>> {
    private final DataType<E> element;

    ListType(DataType<E> element) {
        super(List.class);
        this.element = element;
    }

    public DataType<E> element() {
        return element;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.visitList(this);
    }

    @Override
    Object identity() {
        return element;
    }
}
