package dev.weir.testkit;

import dev.weir.Dataflow;
import dev.weir.Options;
import dev.weir.testkit.script.Seed;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** A pipeline, and how a test wants it started. Setters return this object. */
@SuppressWarnings("InvalidBlockTag") // Javadoc does take @hidden on a method
public final class TestSetup {
    private final Dataflow dataflow;
    private final Set<String> real = new HashSet<>();
    private final List<Seed> seeds = new ArrayList<>();
    private Consumer<Options> settings = options -> {};

    private TestSetup(Dataflow dataflow) {
        this.dataflow = dataflow;
    }

    public static TestSetup of(Dataflow dataflow) {
        return new TestSetup(dataflow);
    }

    /** Sets parameters, resources and the like, at every start. A worker count that is set here holds for all of them. */
    public TestSetup options(Consumer<Options> more) {
        settings = settings.andThen(more);
        return this;
    }

    /** Leaves these sources and sinks as the pipeline defines them. */
    public TestSetup keepReal(String... names) {
        real.addAll(List.of(names));
        return this;
    }

    /** Starts with a value in a table: a function's {@code <step>_<state>}, or a count's or fold's own name. */
    public TestSetup value(String table, Object key, Object value) {
        seeds.add(Seed.value(table, key, value));
        return this;
    }

    public TestSetup map(String table, Object key, Map<?, ?> entries) {
        seeds.add(Seed.map(table, key, entries));
        return this;
    }

    public TestSetup list(String table, Object key, List<?> elements) {
        seeds.add(Seed.list(table, key, elements));
        return this;
    }

    public TestSetup timer(String table, Object key, Instant time) {
        seeds.add(Seed.timer(table, key, time));
        return this;
    }

    /** @hidden */
    public Dataflow dataflow() {
        return dataflow;
    }

    /** @hidden */
    public Consumer<Options> settings() {
        return settings;
    }

    /** @hidden */
    public Set<String> real() {
        return Set.copyOf(real);
    }

    /** @hidden */
    public List<Seed> seeds() {
        return List.copyOf(seeds);
    }
}
