package dev.weir;

import dev.weir.connector.OrderedSource;
import dev.weir.connector.RetriedSource;
import dev.weir.connector.Source;
import dev.weir.host.Input;
import dev.weir.stream.EventStream;
import dev.weir.stream.OrderedStream;
import dev.weir.stream.RetriedStream;
import dev.weir.upgrade.Upgrades;
import java.util.List;

/**
 * Where streams begin.
 *
 * <p>Sources, keyed steps and sinks have names, under which their progress and state are stored. A name starts with a
 * letter, goes on with letters, digits and underscores, and is unique in its pipeline whatever its letter case. Names
 * that start with {@code weir_} are Weir's own.
 */
public interface Pipeline {
    <T> EventStream<T> read(String name, Source<T, ?> source);

    <T> OrderedStream<T> read(String name, OrderedSource<T, ?> source);

    <T> RetriedStream<T> read(String name, RetriedSource<T> source);

    /** Reads what the application sends through {@link Job#input}, in the order sent. It ends only with {@link Job#finish}. */
    <T> OrderedStream<T> read(Input<T, ?> input);

    /** Reads a list. A resumed run goes on where it was, so the list must be the same each time. */
    <T> OrderedStream<T> of(String name, List<? extends T> elements);

    /** The place to say what has become of state that an earlier version of this pipeline stored. */
    Upgrades upgrades();
}
