package dev.weir.flow.state;

/** An external table whose one value column holds a Protocol Buffers message. */
@SuppressWarnings("InvalidBlockTag") // Javadoc does take @hidden on a member
public final class ExternalProtoStateDescriptor<T> extends StateDescriptor<StateAccessor<T>> {
    private final InternalStateDescriptor<T> values;
    private final boolean readOnly;

    ExternalProtoStateDescriptor(InternalStateDescriptor<T> values, boolean readOnly) {
        super(checkExternalName(values.getName()));
        this.values = values;
        this.readOnly = readOnly;
    }

    /**
     * The class, codec and default of its values.
     *
     * @hidden
     */
    public InternalStateDescriptor<T> values() {
        return values;
    }

    public boolean isReadOnly() {
        return readOnly;
    }
}
