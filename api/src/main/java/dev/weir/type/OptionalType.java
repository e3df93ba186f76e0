package dev.weir.type;

import java.util.Optional;

/** An {@link Optional}, which is never null itself. */
public final class OptionalType<E> extends AbstractType<Optional<E>> implements DataType<Optional<E>> {
    private final DataType<E> element;

    OptionalType(DataType<E> element) {
        super(Optional.class);
        this.element = element;
    }

    public DataType<E> element() {
        return element;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.visitOptional(this);
    }

    @Override
    Object identity() {
        return element;
    }
}
