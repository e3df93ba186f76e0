package dev.weir.testkit.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.stream.KeyedStream;
import dev.weir.stream.Partners;
import dev.weir.testkit.TestOutput;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.LongUnaryOperator;

/** The four kinds of join, each as Weir does it and as a nested loop does. */
enum JoinKind {
    INNER,
    LEFT,
    RIGHT,
    FULL;

    /** A result as the next step sees it. A missing partner has the id {@link #NOBODY}. */
    record Seen(String key, int left, int right, long time) {}

    record Ids(int left, int right) {}

    static final int NOBODY = -1;

    /** A tick of this id makes the join function throw. */
    static final int POISON = 1_000_000;

    static final class Observe extends StatefulFunction<String, Ids, Seen> {
        @Override
        protected void onEvent(String key, Ids ids, Output<Seen> out) {
            assertThat(isLate()).as("%s is late", ids).isFalse();
            out.emit(new Seen(key, ids.left(), ids.right(), timestamp().toEpochMilli()));
        }
    }

    /** Joins, and writes what the next step sees to "out". */
    void write(Partners<String, Tick, Tick> partners) {
        KeyedStream<String, Ids> joined = switch (this) {
            case INNER -> partners.inner((left, right) -> ids(Optional.of(left), Optional.of(right)));
            case LEFT -> partners.leftOuter((left, right) -> ids(Optional.of(left), right));
            case RIGHT -> partners.rightOuter((left, right) -> ids(left, Optional.of(right)));
            case FULL -> partners.fullOuter(JoinKind::ids);
        };
        joined.writeTo("ids", TestOutput.create());
        joined.process("observe", Observe::new).writeTo("out", TestOutput.create());
    }

    /** @param time gives a result's timestamp from the later of its elements' */
    List<Seen> naive(List<Tick> lefts, List<Tick> rights, BiPredicate<Tick, Tick> near, LongUnaryOperator time) {
        List<Seen> results = new ArrayList<>();
        Set<Tick> lonelyLefts = new HashSet<>(this == LEFT || this == FULL ? lefts : List.of());
        Set<Tick> lonelyRights = new HashSet<>(this == RIGHT || this == FULL ? rights : List.of());
        for (Tick left : lefts) {
            for (Tick right : rights) {
                if (left.key().equals(right.key()) && near.test(left, right)) {
                    results.add(new Seen(
                            left.key(), left.id(), right.id(), time.applyAsLong(Math.max(left.time(), right.time()))));
                    lonelyLefts.remove(left);
                    lonelyRights.remove(right);
                }
            }
        }
        lonelyLefts.forEach(
                left -> results.add(new Seen(left.key(), left.id(), NOBODY, time.applyAsLong(left.time()))));
        lonelyRights.forEach(
                right -> results.add(new Seen(right.key(), NOBODY, right.id(), time.applyAsLong(right.time()))));
        return results;
    }

    private static Ids ids(Optional<Tick> left, Optional<Tick> right) {
        Ids ids = new Ids(left.map(Tick::id).orElse(NOBODY), right.map(Tick::id).orElse(NOBODY));
        if (ids.left() == POISON) {
            throw new IllegalStateException("poison");
        }
        return ids;
    }
}
