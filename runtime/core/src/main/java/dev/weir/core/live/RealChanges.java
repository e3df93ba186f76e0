package dev.weir.core.live;

import dev.weir.core.operator.Receiver;
import dev.weir.stream.Change;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** Drops the changes that leave a value as it was. Copied per step. */
final class RealChanges implements Receiver {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final Receiver next;

    RealChanges(Receiver next) {
        this.next = next;
    }

    @Override
    public void accept(@Nullable Object key, Object value) {
        Change<?> change = (Change<?>) value;
        // Not the Optionals' own equals, whose call to their contents all steps would share.
        Object before = change.before().orElse(null);
        Object after = change.after().orElse(null);
        if (before == null ? after != null : !before.equals(after)) {
            next.accept(key, change);
        }
    }

    @Override
    public boolean usesKey() {
        return next.usesKey();
    }
}
