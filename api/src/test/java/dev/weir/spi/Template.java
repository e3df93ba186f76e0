package dev.weir.spi;

import java.lang.invoke.MethodHandles;
import java.util.concurrent.Callable;

/** A template whose copies tell their site and their argument. */
final class Template implements Callable<String> {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final Object argument;

    Template(Object argument) {
        this.argument = argument;
    }

    @Override
    public String call() throws IllegalAccessException {
        return MethodHandles.classData(TEMPLATE, "_", Object.class) + " " + argument;
    }
}
