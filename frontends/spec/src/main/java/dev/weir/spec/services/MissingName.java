package dev.weir.spec.services;

import dev.weir.spec.read.Suggestions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A name that the compiler could not find.
 *
 * @param kind what the compiler took it for, such as {@code variable}, {@code method} or {@code class}
 */
record MissingName(String kind, String name) {
    private static final Pattern COMPLAINT =
            Pattern.compile("(?:symbol: |^(?=package [\\w.]+ does not exist))(\\w+) ([\\w.]+)");
    private static final Pattern CLASS_NAME = Pattern.compile("[A-Z].*[a-z].*");

    static Optional<MissingName> in(String complaint) {
        return COMPLAINT
                .matcher(complaint)
                .results()
                .findFirst()
                .map(found -> new MissingName(found.group(1), found.group(2)));
    }

    boolean isMethod() {
        return kind.equals("method");
    }

    boolean isQualified() {
        return name.contains(".");
    }

    /** The nearest of the known names, in which a method's ends in {@code ()}. Those do not count toward nearness. */
    Optional<String> meant(List<String> known) {
        Map<String, String> byBareName = new LinkedHashMap<>();
        known.stream()
                .filter(this::couldBe)
                .forEach(each -> byBareName.merge(each.replace("()", ""), each, this::ofThisKind));
        return Suggestions.nearest(name, byBareName.keySet()).map(byBareName::get);
    }

    private boolean couldBe(String known) {
        // A name can be known, yet of the wrong kind, as a variable is where a class belongs.
        boolean asWritten = known.equals(isMethod() ? name + "()" : name);
        boolean mayBeClass = kind.equals("class") || Character.isUpperCase(name.charAt(0));
        return !asWritten && (mayBeClass || !CLASS_NAME.matcher(known).matches());
    }

    private String ofThisKind(String first, String second) {
        return first.endsWith("()") == isMethod() ? first : second;
    }
}
