package dev.weir.type;

/** The values of another type, and null. */
public final class NullableType<E> extends AbstractType<E> implements DataType<E> {
    private final DataType<E> element;

    NullableType(DataType<E> element) {
        super(element.javaClass());
        this.element = element;
    }

    public DataType<E> element() {
        return element;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.visitNullable(this);
    }

    @Override
    Object identity() {
        return element;
    }
}
