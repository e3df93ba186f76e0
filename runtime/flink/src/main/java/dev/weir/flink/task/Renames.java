package dev.weir.flink.task;

import static java.util.Objects.requireNonNull;

import dev.weir.core.plan.Node;
import dev.weir.core.plan.Plan;
import dev.weir.core.plan.StateSpec;
import dev.weir.core.plan.StoredName;
import dev.weir.core.upgrade.UpgradeRules.NameRule;
import dev.weir.core.upgrade.UpgradeRules.Subject;
import dev.weir.error.WeirException;
import dev.weir.flink.state.Notes;
import dev.weir.flink.state.Shard;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.flink.api.common.state.OperatorStateStore;

/**
 * What a pipeline's renames make of the names in a checkpoint. Flink finds an operator's state by its name, or by one
 * other that it is told. Within an operator, tables are renamed by moving their rows.
 */
public final class Renames {
    private static final String STATE = "weir_names";

    private final List<NameRule> rules;
    private final Map<String, Node> operators = new LinkedHashMap<>();
    private final Set<String> tables = new HashSet<>();

    public Renames(Plan plan) {
        this.rules = plan.upgrades().names().stream()
                .filter(rule -> rule.to() != null)
                .toList();
        for (Node node : plan.nodes()) {
            if (node instanceof Node.Read || node instanceof Node.Keyed || node instanceof Node.Write) {
                operators.put(node.name(), node);
            }
            if (node instanceof Node.Keyed step) {
                step.states().forEach(state -> tables.add(state.table()));
            }
        }
    }

    /** The name that an operator had last, unless another has it now. */
    public Optional<String> formerNameOf(String operator) {
        return rules.stream()
                .filter(rule ->
                        operator.equals(rule.to()) && namesOperator(rule) && !operators.containsKey(rule.from()))
                .sorted(Comparator.comparing(rule -> rule.subject() != Subject.STATE))
                .map(NameRule::from)
                .reduce((earlier, later) -> later);
    }

    /** A count or a fold is a step and a state of one name, so either rule renames it. */
    private boolean namesOperator(NameRule rule) {
        Node target = operators.get(rule.to());
        return switch (rule.subject()) {
            case SOURCE -> target instanceof Node.Read;
            case SINK -> target instanceof Node.Write;
            case STEP -> target instanceof Node.Keyed;
            case STATE -> target instanceof Node.Keyed && tables.contains(target.name());
        };
    }

    /** What has become of a name by which one step knew another, or another's table. */
    public String presentNameOf(String stored) {
        StoredName name = new StoredName("", stored);
        for (NameRule rule : rules) {
            boolean isDeclared = operators.containsKey(name.owner()) || tables.contains(name.owner());
            if (!isDeclared
                    && (rule.subject() == Subject.STEP
                            ? name.fitsStep(rule.from())
                            : name.owner().equals(rule.from()))) {
                name = name.renamed(rule.from(), requireNonNull(rule.to()));
            }
        }
        return name.owner();
    }

    /** By stored name, the present one of each table that a step kept. */
    public Map<String, String> tablesOf(String formerStep, String step, List<String> stored) {
        List<String> owners = Stream.concat(Stream.of(formerStep), stored.stream())
                .filter(name -> !StateSpec.isUpkeep(name))
                .toList();
        Map<String, StoredName> names = new LinkedHashMap<>();
        stored.forEach(table -> names.put(table, StoredName.parse(table, owners)));
        for (NameRule rule : rules) {
            String to = requireNonNull(rule.to());
            if (rule.from().equals(formerStep) && to.equals(step) && namesOperator(rule)) {
                names.replaceAll((table, name) -> name.fitsStep(formerStep) ? name.renamed(formerStep, step) : name);
            } else if (rule.subject() == Subject.STATE
                    && names.values().stream().noneMatch(name -> name.is(Subject.STATE, to))) {
                names.replaceAll(
                        (table, name) -> name.is(Subject.STATE, rule.from()) ? name.renamed(rule.from(), to) : name);
            }
        }
        Map<String, String> present = new LinkedHashMap<>();
        names.forEach((table, name) -> present.put(
                table,
                Shard.originalOf(table)
                        .map(this::presentNameOf)
                        .map(Shard::copyNameOf)
                        .orElse(name.table())));
        return present;
    }

    /** Refuses renames that would leave an operator without its state, or with another's, and notes this run's names. */
    public void check(OperatorStateStore store) throws Exception {
        Notes<String> names = Notes.of(store, STATE, String.class);
        List<String> stored = names.restored();
        for (String former : stored) {
            String present = operators.containsKey(former) ? heirOf(former) : presentNameOf(former);
            boolean isFound = formerNameOf(present).equals(Optional.of(former));
            if (isFound && stored.contains(present)) {
                throw new WeirException("Both '" + former + "' and '" + present
                        + "' have state, so the one cannot be renamed to the other. Remove that rule.");
            } else if (!isFound && operators.containsKey(present) && !stored.contains(present)) {
                throw notAtOnce(former, present);
            }
        }
        names.save(List.copyOf(operators.keySet()));
    }

    /** The operator that is to take over from one whose name stays in use, or else that name. */
    private String heirOf(String name) {
        return rules.stream()
                .filter(rule -> rule.from().equals(name) && rule.subject() != Subject.STATE && namesOperator(rule))
                .map(rule -> requireNonNull(rule.to()))
                .findFirst()
                .orElse(name);
    }

    public static WeirException notAtOnce(String former, String present) {
        return new WeirException(
                "On Flink '" + former + "' cannot become '" + present + "' in this upgrade. Rename it with"
                        + " one rule, and use its old name again only in a later upgrade.");
    }
}
