package dev.weir.spec.services;

import dev.weir.spec.read.SpecException;
import dev.weir.spec.read.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A {@code run} block, and the two classes that it becomes: the user's code, and a superclass with what that can call. */
final class Step {
    private static final String IMPORTS =
            "import java.util.*; import java.util.regex.*; import java.util.stream.*; import java.math.*;"
                    + " import java.time.*; import dev.weir.sql.*; import dev.weir.window.*; ";
    private static final Pattern USER_IMPORT = Pattern.compile("(?m)^[ \\t]*(import\\s[\\w\\s.*$]+;[ \\t]*)++");
    private static final Pattern SQL = Pattern.compile("\\bsql\\s*\\(");
    private static final Pattern KEY = Pattern.compile("\\bkey\\s*\\(|::\\s*key\\b");

    /** The states that a service's blocks know, by their accessors. */
    record Surroundings(Map<String, State> own, Map<String, State> borrowed, boolean windowed) {}

    final Operator operator;
    final Value run;
    final String className;

    /** Those of other services' states that the code mentions. */
    final List<State> borrowed;

    private final Surroundings states;

    Step(Operator operator, Value step, Surroundings states, Code code) {
        this.operator = operator;
        this.run = step.get("run");
        this.className = code.nextBlockName();
        this.states = states;
        Map<String, State> mentioned = new LinkedHashMap<>(states.borrowed());
        mentioned.keySet().removeIf(accessor -> !mayCall(accessor));
        this.borrowed = List.copyOf(mentioned.values());
        code.generate(className + "$Base", run, superclass(mentioned));
        code.add(className, run, run.firstLine(), userClass(), this::blame);
    }

    String name() {
        return operator.key() + " (" + run.file() + ":" + run.firstLine() + ")";
    }

    boolean mentionsKey() {
        return KEY.matcher(run.verbatim()).find();
    }

    private boolean mayCall(String accessor) {
        String text = run.verbatim();
        return operator.mayReadState()
                && (SQL.matcher(text).find()
                        || Pattern.compile("(?<![\\w.])(this\\.)?" + accessor + "\\s*\\(")
                                .matcher(text)
                                .find());
    }

    private String userClass() {
        String text = run.verbatim();
        int body = USER_IMPORT
                .matcher(text)
                .results()
                .mapToInt(found -> found.end())
                .max()
                .orElse(0);
        return IMPORTS + text.substring(0, body)
                + "public final class %1$s extends %1$s$Base { public %1$s(dev.weir.spec.block.Block.Recipe recipe) { super(recipe); } "
                        .formatted(className)
                + text.substring(body) + "\n}";
    }

    private String superclass(Map<String, State> mentioned) {
        return """
                abstract class %1$s$Base extends dev.weir.spec.block.Block %2$s
                    private static final java.lang.invoke.MethodHandle OPERATOR = operatorOf(%1$s.class, java.lang.invoke.MethodHandles.lookup());
                    %1$s$Base(dev.weir.spec.block.Block.Recipe recipe) { super(recipe); }
                    private java.lang.Object call$(java.lang.Object event) throws java.lang.Exception {
                        try {
                            return OPERATOR.invokeExact((java.lang.Object) this, event);
                        } catch (java.lang.Exception | java.lang.Error e) {
                            throw e;
                        } catch (java.lang.Throwable other) {
                            throw new java.lang.Exception(other);
                        }
                    }
                    %3$s
                }""".formatted(className, operator.bridge, String.join(" ", accessors(mentioned)));
    }

    private List<String> accessors(Map<String, State> mentioned) {
        List<String> methods = new ArrayList<>();
        mentioned.forEach((accessor, state) -> methods.add(state.reader(accessor, borrowed.indexOf(state))));
        List<State> own = List.copyOf(states.own().values());
        if (operator == Operator.UPDATE_STATE) {
            states.own().forEach((accessor, state) -> methods.add(state.writer(accessor, own.indexOf(state))));
            own.stream()
                    .filter(state -> state.keyed)
                    .findFirst()
                    .ifPresent(state -> methods.add(
                            "final %1$s key() { return (%1$s) stateScope().key(); }".formatted(state.keyClass())));
        } else if (operator == Operator.FLUSH) {
            states.own().forEach((accessor, state) -> methods.add(state.frame(accessor)));
        }
        if (states.windowed() && (operator == Operator.UPDATE_STATE || operator == Operator.FLUSH)) {
            methods.add("final dev.weir.window.Window window() { return stateScope().window(); }");
        }
        if (operator == Operator.FLUSH || !mentioned.isEmpty()) {
            methods.add(
                    "final dev.weir.sql.Frame sql(java.lang.String query, java.lang.Object... values) { return stateScope().tables().sql(query, values); }");
        }
        return methods;
    }

    private SpecException blame(int line, String complaint, List<String> known) {
        List<String> lines = run.verbatim().lines().toList();
        int index = Math.max(0, Math.min(line - run.firstLine(), lines.size() - 1));
        String said = Code.tidy(complaint);
        return new SpecException(
                run.file(), run.lineOf(index), "This Java does not compile: " + said + "." + advice(said, known));
    }

    private String advice(String complaint, List<String> known) {
        String getter = complaint.replaceFirst(" has private access in .*", "()");
        if (known.contains(getter)) {
            return " Did you mean " + getter + "?";
        }
        if (complaint.matches(".*(expected|illegal start of type|end of file|invalid method declaration).*")
                && !complaint.contains("symbol: ")) {
            return " A block holds a whole method, such as " + operator.example + " { ... }.";
        }
        return MissingName.in(complaint)
                .map(missing -> advice(missing, complaint.contains("location:"), known))
                .orElse("");
    }

    private String advice(MissingName missing, boolean isMember, List<String> known) {
        String name = missing.name();
        List<String> candidates = new ArrayList<>(known);
        if (missing.isMethod() && !isMember) {
            if (states.own().containsKey(name)) {
                return " A service's own state can be used only in its update-state and flush.";
            }
            if (states.borrowed().containsKey(name)) {
                return " State cannot be read in " + operator.key() + ". Read it in a transform before this.";
            }
            // The compiler knows only those that the block mentions.
            states.borrowed().keySet().forEach(accessor -> candidates.add(accessor + "()"));
        }
        String guess = missing.meant(candidates)
                .map(meant -> " Did you mean " + meant + "?")
                .orElse("");
        return missing.isQualified() ? guess + " If it is a library's, add that with --classpath." : guess;
    }
}
