package dev.weir.type;

import java.util.Set;

/** A {@link Set}. Its order of iteration is kept. */
public final class SetType<E> extends AbstractType<Set<E>> implements DataType<Set<E>> {
    private final DataType<E> element;

    SetType(DataType<E> element) {
        super(Set.class);
        this.element = element;
    }

    public DataType<E> element() {
        return element;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.visitSet(this);
    }

    @Override
    Object identity() {
        return element;
    }
}
