package dev.weir.flow.call;

import static java.util.Objects.requireNonNull;

import dev.weir.flow.batch.DeclaredState;
import dev.weir.flow.state.ExternalProtoStateDescriptor;
import dev.weir.flow.state.InternalStateDescriptor;
import dev.weir.flow.state.ReadOnlyExternalStateDescriptor;
import dev.weir.flow.state.StateAccessor;
import dev.weir.flow.state.StateDescriptor;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The accessors of one key's states, each made when it is first asked for. */
final class KeyStates {
    private final CallContext context;
    private final IntFunction<Cell> cells;
    private final @Nullable StateDescriptor<?>[] descriptors;
    private final @Nullable Object[] accessors;
    private final @Nullable LiveAccessor<?>[] live;

    KeyStates(CallContext context, IntFunction<Cell> cells) {
        int count = context.signature.states().size();
        this.context = context;
        this.cells = cells;
        this.descriptors = new StateDescriptor<?>[count];
        this.accessors = new Object[count];
        this.live = new LiveAccessor<?>[count];
    }

    @SuppressWarnings({"unchecked", "ReferenceEquality"}) // a descriptor is usually a constant
    <A> A get(StateDescriptor<A> descriptor) {
        if (descriptors.length > 0 && descriptors[0] == descriptor) {
            return (A) requireNonNull(accessors[0]); // spares most functions the code of a loop
        }
        for (int state = 1; state < descriptors.length; state++) {
            if (descriptors[state] == descriptor) {
                return (A) requireNonNull(accessors[state]);
            }
        }
        int state = context.stateOf(descriptor);
        Object accessor =
                accessorOf(descriptor, state, context.signature.states().get(state));
        accessors[state] = accessor;
        descriptors[state] = descriptor;
        return (A) accessor;
    }

    private Object accessorOf(StateDescriptor<?> descriptor, int state, DeclaredState declared) {
        if (descriptor instanceof InternalStateDescriptor<?> internal) {
            return ScalarAccessor.suits(internal, declared) && !declared.isReadOnly() && live[state] == null
                    ? new ScalarAccessor<>(internal, declared, cells.apply(state))
                    : live(internal, state, declared.isReadOnly());
        } else if (descriptor instanceof ExternalProtoStateDescriptor<?> proto) {
            return live(proto.values(), state, proto.isReadOnly() || declared.isReadOnly());
        }
        RowAccessor rows = new RowAccessor(declared, cells.apply(state));
        return descriptor instanceof ReadOnlyExternalStateDescriptor ? rows.readOnly() : rows;
    }

    /** All descriptors of one state share its live value. */
    private <T> StateAccessor<?> live(InternalStateDescriptor<T> descriptor, int state, boolean readOnly) {
        LiveAccessor<?> accessor = live[state];
        if (accessor == null || accessor.getStateClass() != descriptor.getStateClass()) {
            if (accessor != null) {
                accessor.settle();
            }
            accessor = new LiveAccessor<>(descriptor, context.formOf(descriptor, state), cells.apply(state));
            live[state] = accessor;
        }
        return readOnly ? accessor.readOnly() : accessor;
    }

    void settle() {
        for (LiveAccessor<?> accessor : live) {
            if (accessor != null) {
                accessor.settle();
            }
        }
    }

    void forget() {
        for (LiveAccessor<?> accessor : live) {
            if (accessor != null) {
                accessor.forget();
            }
        }
    }
}
