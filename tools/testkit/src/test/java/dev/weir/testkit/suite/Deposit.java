package dev.weir.testkit.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Pipeline;
import dev.weir.stream.Aggregate;
import dev.weir.stream.Change;
import dev.weir.stream.Entry;
import dev.weir.stream.KeyedState;
import dev.weir.stream.OrderedKeyedStream;
import dev.weir.testkit.TestInput;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The input of the tests of live collections. Balances go up and down, so they enter and leave views and groups. */
record Deposit(String account, long amount) {
    static final String WHY = "the test waits for each step";

    static List<Deposit> random(long seed, int count) {
        Random random = new Random(seed);
        return Stream.generate(() -> new Deposit("a" + random.nextInt(9), random.nextInt(11) - 5))
                .limit(count)
                .toList();
    }

    static OrderedKeyedStream<String, Deposit> read(Pipeline p, String source) {
        return p.read(source, TestInput.of(Deposit.class)).keyBy(Deposit::account);
    }

    /** The state {@code <source>_balances}. */
    static KeyedState<String, Long> balances(Pipeline p, String source) {
        return read(p, source).aggregate(source + "_balances", Aggregate.sum(Deposit::amount));
    }

    static Map<String, Long> balances(List<Deposit> deposits) {
        return deposits.stream().collect(Collectors.toMap(Deposit::account, Deposit::amount, Long::sum));
    }

    /** Recomputes a view: null leaves a key out. */
    static <K, V, R> Map<K, R> view(Map<K, V> state, BiFunction<K, V, @Nullable R> function) {
        Map<K, R> view = new HashMap<>();
        state.forEach((key, value) -> view.compute(key, (unused, absent) -> function.apply(key, value)));
        return view;
    }

    /** Replays changes, and checks that each begins where its key's last one ended. */
    static <K, V> Map<K, V> replay(List<Entry<K, Change<V>>> changes) {
        Map<K, V> state = new HashMap<>();
        for (Entry<K, Change<V>> entry : changes) {
            Change<V> change = entry.value();
            assertThat(change.before())
                    .isEqualTo(Optional.ofNullable(state.get(entry.key())))
                    .isNotEqualTo(change.after());
            state.compute(entry.key(), (key, before) -> change.after().orElse(null));
        }
        return state;
    }

    static <K, V> List<Entry<K, V>> entries(Map<K, V> state) {
        return state.entrySet().stream()
                .map(entry -> new Entry<>(entry.getKey(), entry.getValue()))
                .toList();
    }
}
