package dev.weir.jdbc;

import dev.weir.Dataflow;
import dev.weir.Options;
import dev.weir.engine.Weir;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.state.Expiry;
import dev.weir.state.ValueState;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.IntStream;

/** Counts words in a table. A word after a minus sign clears its count. As a program, it is the job that tests kill. */
final class Counting extends StatefulFunction<String, String, Long> {
    static final int WORDS = 300_000;
    static final int KEYS = 2_000;

    private final ValueState<Long> count;

    Counting(DatabaseTable table, Expiry... expiry) {
        count = external(table, Long.class, expiry);
    }

    @Override
    protected void onEvent(String word, String event, Output<Long> out) {
        if (event.startsWith("-")) {
            count.clear();
        } else {
            count.set(count.getOrDefault(0L) + 1);
        }
    }

    static DatabaseTable tableIn(Database database) {
        return database.table("counts").key("word").value("n").createIfMissing();
    }

    static Dataflow of(Script script, DatabaseTable table, Expiry... expiry) {
        return (p, params) -> p.read("words", script)
                .keyBy(word -> word.replace("-", ""))
                .process("count", () -> new Counting(table, expiry));
    }

    /** Each of the keys equally often, through a cache too small for them. */
    static Dataflow ofMany(Database database) {
        Script script = new Script()
                .add(IntStream.range(0, WORDS)
                        .mapToObj(index -> "w" + index / 10 % KEYS)
                        .toArray(String[]::new));
        script.ended = true;
        return of(script, tableIn(database).cachedRows(200));
    }

    public static void main(String[] args) throws InterruptedException {
        Weir.run(ofMany(Database.at(args[0])), Options.stateIn(Path.of(args[1])).commitEvery(Duration.ofMillis(1)));
    }
}
