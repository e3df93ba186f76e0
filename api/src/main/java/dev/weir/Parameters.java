package dev.weir;

import dev.weir.error.ParameterException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** The {@code name=value} pairs of a run. A getter refuses a missing or malformed value by name. */
public final class Parameters {
    private final Map<String, String> values;
    private final Set<String> asked = new LinkedHashSet<>();

    public Parameters(Map<String, String> values) {
        this.values = new TreeMap<>(values);
    }

    public boolean has(String name) {
        asked.add(name);
        return values.containsKey(name);
    }

    public String string(String name) {
        asked.add(name);
        String value = values.get(name);
        if (value == null) {
            String given = values.isEmpty() ? "" : " Given: " + String.join(", ", values.keySet()) + ".";
            throw new ParameterException("The parameter '" + name + "' is missing. Pass " + name + "=VALUE." + given);
        }
        return value;
    }

    public String string(String name, String fallback) {
        return has(name) ? string(name) : fallback;
    }

    /** A leading {@code ~/} stands for the home folder, since some shells leave it alone after an equals sign. */
    public Path path(String name) {
        if (string(name).isEmpty()) {
            throw new ParameterException("The parameter '" + name + "' must be a path, but is empty.");
        }
        return parsed(
                name,
                "a path",
                text -> text.startsWith("~/")
                        ? Path.of(System.getProperty("user.home"), text.substring(2))
                        : Path.of(text));
    }

    public long number(String name) {
        return parsed(name, "a whole number", Long::parseLong);
    }

    public long number(String name, long fallback) {
        return has(name) ? number(name) : fallback;
    }

    /** Reads a length of time as {@link Durations#parse} does. */
    public Duration duration(String name) {
        return parsed(name, "a length of time such as 500ms, 30s, 5m, 2h or 7d", Durations::parse);
    }

    public Duration duration(String name, Duration fallback) {
        return has(name) ? duration(name) : fallback;
    }

    /** Refuses parameters that no getter has asked for: such a one is most likely misspelt. */
    public void refuseUnused() {
        Set<String> unused = new LinkedHashSet<>(values.keySet());
        unused.removeAll(asked);
        if (!unused.isEmpty()) {
            throw new ParameterException("The pipeline has no parameter '" + String.join("', '", unused)
                    + "'. It takes " + (asked.isEmpty() ? "none" : String.join(", ", asked)) + ".");
        }
    }

    /** All pairs, for handing on to a client library. Each then counts as used. */
    public Map<String, String> asMap() {
        asked.addAll(values.keySet());
        return Collections.unmodifiableMap(values);
    }

    private <T> T parsed(String name, String expected, Function<String, T> parser) {
        String text = string(name);
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException | ArithmeticException malformed) {
            throw new ParameterException("The parameter '" + name + "' must be " + expected + ", not '" + text + "'.");
        }
    }
}
