package dev.weir.flow.state;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A state that Weir keeps in a table of its own. */
@SuppressWarnings("InvalidBlockTag") // Javadoc does take @hidden on a member
public final class InternalStateDescriptor<T> extends StateDescriptor<StateAccessor<T>> {
    private final Class<T> stateClass;
    private final ByteArrayCodec<T> codec;
    private final @Nullable Supplier<T> defaults;
    private final boolean yson;

    InternalStateDescriptor(
            String name, Class<T> stateClass, ByteArrayCodec<T> codec, @Nullable Supplier<T> defaults, boolean yson) {
        super(name);
        this.stateClass = stateClass;
        this.codec = codec;
        this.defaults = defaults;
        this.yson = yson;
    }

    public Class<T> getStateClass() {
        return stateClass;
    }

    public ByteArrayCodec<T> getCodec() {
        return codec;
    }

    /** @throws UnsupportedOperationException if it has none */
    public T newDefault() {
        if (defaults == null) {
            throw new UnsupportedOperationException(
                    "The state '" + getName() + "' has no default. Pass one to getOrDefault.");
        }
        return defaults.get();
    }

    /**
     * Whether its class can be taken apart into columns, instead of going through the codec.
     *
     * @hidden
     */
    public boolean isYson() {
        return yson;
    }
}
