package dev.weir.core.live;

import dev.weir.core.operator.Events;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.KeyedOperator;
import dev.weir.core.steps.Steps;
import dev.weir.error.RecordException;
import dev.weir.error.WeirException;
import dev.weir.function.Folder;
import dev.weir.state.MapState;
import dev.weir.state.ValueState;
import dev.weir.stream.Change;
import dev.weir.stream.Entry;
import dev.weir.type.DataType;
import java.lang.invoke.MethodHandles;

/** The hot half of a {@link RegroupStep}. Copied per step. */
final class Regroup implements KeyedOperator {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final String name;
    private final Object zero;
    private final Folder<Object, Object> add;
    private final Folder<Object, Object> retract;
    private final boolean gathers;
    private final KeyedContext context;
    private final ValueState<Object> total;
    private final ValueState<Long> members;

    /** The members whose value could not be added, and so must not be retracted. */
    private final MapState<Object, Boolean> leftOut;

    @SuppressWarnings("unchecked")
    Regroup(RegroupStep step, KeyedContext context, ValueState<Object> total) {
        this.name = step.table().name();
        this.zero = step.zero().get();
        this.add = (Folder<Object, Object>) step.add();
        this.retract = (Folder<Object, Object>) step.retract();
        this.gathers = step.gathers();
        this.context = context;
        this.total = total;
        this.members = context.tables().value(name + "_members", DataType.LONG);
        this.leftOut = context.tables().map(name + "_left_out", step.memberType(), DataType.BOOLEAN);
    }

    @Override
    public void onEvents(Events events) {
        for (int row = 0; row < events.size(); row++) {
            events.select(row);
            Entry<?, ?> move = (Entry<?, ?>) events.value(row);
            apply(move.key(), (Change<?>) move.value());
            events.finish();
        }
    }

    private void apply(Object member, Change<?> change) {
        Object others = total.getOrDefault(zero);
        long count = members.getOrDefault(0L);
        if (!leftOut.isEmpty() && leftOut.containsKey(member)) {
            leftOut.remove(member);
        } else if (change.before().isPresent()) {
            count--;
            others = count == 0 ? zero : without(others, change.before().get());
        }
        if (change.after().isPresent()) {
            try {
                store(Steps.present(add.apply(others, change.after().get()), "result"), count + 1);
                return;
            } catch (Throwable cause) {
                context.fail(change.after().get(), cause);
                leftOut.put(member, true);
            }
        }
        store(others, count);
    }

    private Object without(Object accumulator, Object value) {
        try {
            return Steps.present(retract.apply(accumulator, value), "result");
        } catch (Exception cause) {
            throw new WeirException(
                    "Step '" + name + "' failed to retract a value from the group "
                            + context.call().key() + ": "
                            + RecordException.describe(cause) + " That cannot be set aside, since the group would"
                            + " stay wrong. Have it retract whatever it has added.",
                    cause);
        }
    }

    private void store(Object accumulator, long count) {
        if (count == 0 && !gathers) {
            total.clear();
            members.clear();
        } else {
            total.set(accumulator);
            members.set(count);
        }
    }
}
