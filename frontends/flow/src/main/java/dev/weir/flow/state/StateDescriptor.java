package dev.weir.flow.state;

import java.util.regex.Pattern;

/**
 * Names a state that the computation's spec declares. {@link StateDescriptors} makes them; keep each in a constant.
 *
 * @param <A> the accessor that it leads to
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc does take @hidden on a member
public abstract sealed class StateDescriptor<A>
        permits InternalStateDescriptor,
                ExternalStateDescriptor,
                ReadOnlyExternalStateDescriptor,
                ExternalProtoStateDescriptor {
    private static final Pattern EXTERNAL_NAME = Pattern.compile("(/[^/]+)++");

    private final String name;

    StateDescriptor(String name) {
        this.name = name;
    }

    /**
     * @throws IllegalArgumentException unless this can name an external state
     * @hidden
     */
    public static String checkExternalName(String name) {
        if (!EXTERNAL_NAME.matcher(name).matches()) {
            throw new IllegalArgumentException("'" + name + "' cannot name an external state. Begin with a slash, as in"
                    + " /totals, and neither end with one nor double one.");
        }
        return name;
    }

    public final String getName() {
        return name;
    }
}
