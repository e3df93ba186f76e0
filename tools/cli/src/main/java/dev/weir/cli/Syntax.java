package dev.weir.cli;

import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/**
 * A command's arguments, in the order of their declaration. They are declared to picocli in code, since reading its
 * annotations would slow every start.
 */
final class Syntax {
    final CommandSpec spec;

    Syntax(String name, String description) {
        spec = CommandSpec.create().name(name);
        spec.usageMessage()
                .description(description)
                .sortOptions(false)
                .sortSynopsis(false)
                .width(100)
                .longOptionsMaxWidth(28);
    }

    Argument<String> required(String label, String description) {
        return add(nextPositional(label, description).required(true).build());
    }

    Argument<String> optional(String label, String description) {
        return add(nextPositional(label, description).arity("0..1").build());
    }

    /** All further positional arguments. */
    Argument<List<String>> rest(String label, String... description) {
        return add(nextPositional(label, description)
                .index(spec.positionalParameters().size() + "..*")
                .arity("0..*")
                .type(List.class)
                .auxiliaryTypes(String.class)
                .build());
    }

    Argument<String> option(String name, String label, String description) {
        return add(named(name, label, description).build());
    }

    Argument<String> requiredOption(String name, String label, String description) {
        return add(named(name, label, description).required(true).build());
    }

    /** An option that may be repeated, with a {@code KEY=VALUE} each time. */
    Argument<Map<String, String>> pairs(String name, String description) {
        return add(named(name, "KEY=VALUE", description)
                .type(Map.class)
                .auxiliaryTypes(String.class, String.class)
                .build());
    }

    Argument<Boolean> flag(String name, String description) {
        return add(OptionSpec.builder(name)
                .initialValue(false)
                .description(description)
                .build());
    }

    void addHelp() {
        spec.addOption(OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .description("Show this help.")
                .build());
    }

    /** Whether the call has the option of this name. */
    boolean isGiven(String option) {
        return new Argument<>(spec.findOption(option)).isGiven();
    }

    private PositionalParamSpec.Builder nextPositional(String label, String... description) {
        return PositionalParamSpec.builder()
                .index(Integer.toString(spec.positionalParameters().size()))
                .paramLabel(label)
                .type(String.class)
                .description(description);
    }

    private static OptionSpec.Builder named(String name, String label, String description) {
        return OptionSpec.builder(name).paramLabel(label).type(String.class).description(description);
    }

    private <T> Argument<T> add(ArgSpec argument) {
        spec.add(argument);
        return new Argument<>(argument);
    }
}
