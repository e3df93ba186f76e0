package dev.weir.files;

import dev.weir.connector.Delivery;
import dev.weir.connector.Preparer;
import dev.weir.connector.Sink;
import dev.weir.connector.SinkHistory;
import dev.weir.connector.SinkWriter;
import dev.weir.error.WeirException;
import dev.weir.type.DataType;
import java.io.PrintStream;
import java.util.Optional;

/**
 * Prints a line of UTF-8 for each element to {@link System#out}, once it is committed. Printing cannot be taken back,
 * so the last lines may appear again after a crash.
 */
public final class ConsoleSink<T> implements Sink<T> {
    private final LineFormat format;

    private ConsoleSink(LineFormat format) {
        this.format = format;
    }

    /** Prints each element as {@link String#valueOf(Object)} spells it. */
    public static <T> ConsoleSink<T> lines() {
        return new ConsoleSink<>(LineFormat.TEXT);
    }

    /** Prints each element as JSON, in the form that {@link dev.weir.json.Json} describes. */
    public static <T> ConsoleSink<T> jsonLines() {
        return new ConsoleSink<>(LineFormat.JSON);
    }

    @Override
    public String destination() {
        return "standard output";
    }

    @Override
    public Preparer<T> preparer(DataType<T> type) {
        return format.preparer(type);
    }

    @Override
    public SinkWriter open(Optional<SinkHistory> history) {
        return ConsoleSink::print;
    }

    private static void print(Delivery delivery) {
        PrintStream out = System.out;
        for (byte[] unit : delivery.units()) {
            out.write(unit, 0, unit.length);
        }
        if (out.checkError()) { // flushes; a PrintStream throws nothing
            throw new WeirException(
                    "Cannot write to standard output. The program that reads it has ended, or its disk is full.");
        }
    }
}
