package dev.weir.core.live;

import static java.util.Objects.requireNonNull;

import dev.weir.core.codec.KeyEquality;
import dev.weir.core.keyed.RoundValue;
import dev.weir.core.operator.Receiver;
import dev.weir.core.operator.StatelessStep;
import dev.weir.core.operator.StepContext;
import dev.weir.stream.Change;
import dev.weir.stream.Entry;
import dev.weir.type.DataType;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The stateless steps behind a state's outputs. */
public final class ViewSteps {
    private ViewSteps() {}

    /** Passes on what a view shows of each value. */
    public static StatelessStep values(View view) {
        return context -> {
            Receiver next = context.output(StepContext.MAIN);
            return (Link) (key, value) -> show(view, key, value, context).ifPresent(shown -> next.accept(key, shown));
        };
    }

    /** Like {@link #values}, for values that carry their round. */
    public static StatelessStep rounds(View view) {
        return context -> {
            Receiver next = context.output(StepContext.MAIN);
            return (Link) (key, element) -> {
                RoundValue stored = (RoundValue) element;
                show(view, key, stored.value(), context)
                        .ifPresent(shown -> next.accept(key, new RoundValue(stored.round(), shown)));
            };
        };
    }

    /** Turns the changes of a table into those of a view. */
    @SuppressWarnings("ReferenceEquality")
    public static StatelessStep changes(View view) {
        boolean isWhole = view == View.WHOLE;
        return context -> {
            Receiver next = context.copyOf(Receiver.class, RealChanges.TEMPLATE, context.output(StepContext.MAIN));
            if (isWhole) {
                return next;
            }

            return (Link) (key, element) -> {
                Change<?> change = (Change<?>) element;
                Optional<Object> before = change.before().flatMap(value -> showAgain(view, key, value));
                Optional<Object> after = change.after().flatMap(value -> show(view, key, value, context));
                next.accept(key, new Change<>(before, after));
            };
        };
    }

    /**
     * Sends each change of a {@link View#grouping} to the groups that it concerns, as an entry of the member's key and
     * the change in its contribution. A member that stays in its group makes one element, so the group never seems to
     * have lost it.
     */
    @SuppressWarnings("unchecked")
    public static StatelessStep toGroups(DataType<Object> groupType) {
        return context -> {
            KeyEquality<Object> groups = KeyEquality.of(groupType);
            Receiver next = context.output(StepContext.MAIN);
            return (Link) (member, element) -> {
                Change<Entry<Object, Object>> change = (Change<Entry<Object, Object>>) element;
                Entry<Object, Object> from = change.before().orElse(null);
                Entry<Object, Object> to = change.after().orElse(null);
                boolean stays = from != null && to != null && groups.equal(from.key(), to.key());
                if (from != null && !stays) {
                    next.accept(from.key(), move(member, from, null));
                }
                if (to != null) {
                    next.accept(to.key(), move(member, stays ? from : null, to));
                }
            };
        };
    }

    private static Entry<Object, Change<Object>> move(
            Object member, @Nullable Entry<Object, Object> from, @Nullable Entry<Object, Object> to) {
        return new Entry<>(
                member,
                new Change<>(
                        Optional.ofNullable(from).map(Entry::value),
                        Optional.ofNullable(to).map(Entry::value)));
    }

    private static Optional<Object> show(View view, Object key, Object value, StepContext context) {
        try {
            return Optional.ofNullable(view.apply(key, value));
        } catch (Throwable cause) {
            context.fail(value, cause);
            return Optional.empty();
        }
    }

    private static Optional<Object> showAgain(View view, Object key, Object value) {
        try {
            return Optional.ofNullable(view.apply(key, value));
        } catch (Exception rejectedWhenItWasNew) {
            return Optional.empty();
        }
    }

    @FunctionalInterface
    private interface Link extends Receiver {
        void take(Object key, Object value);

        @Override
        default void accept(@Nullable Object key, Object value) {
            take(requireNonNull(key), value);
        }

        @Override
        default boolean usesKey() {
            return true;
        }
    }
}
