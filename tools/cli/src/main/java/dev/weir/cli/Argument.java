package dev.weir.cli;

import java.util.Optional;
import java.util.function.Function;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;

/** An option or a positional argument of a {@link Syntax}. It has its value once the call is parsed. */
final class Argument<T> {
    private final ArgSpec spec;

    Argument(ArgSpec spec) {
        this.spec = spec;
    }

    String name() {
        return spec instanceof OptionSpec option ? option.longestName() : spec.paramLabel();
    }

    boolean isGiven() {
        return find().isPresent() && !get().equals(false);
    }

    /** The value of one that is required, or known to be given. */
    T get() {
        return find().orElseThrow();
    }

    Optional<T> find() {
        return Optional.ofNullable(spec.getValue());
    }

    /** @param parser refuses a value with an {@link IllegalArgumentException}, whose message is the reason */
    <R> Optional<R> parse(Function<T, R> parser) {
        try {
            return find().map(parser);
        } catch (NumberFormatException | ArithmeticException overflow) {
            throw wrong("'" + get() + "' is not a whole number that fits");
        } catch (IllegalArgumentException refusal) {
            throw wrong(String.valueOf(refusal.getMessage()));
        }
    }

    UsageException wrong(String reason) {
        return new UsageException("Wrong value for " + name() + ": " + reason + ".");
    }
}
