package dev.weir.engine.catalog;

import dev.weir.core.plan.StateSpec;
import dev.weir.core.plan.StoredName;
import dev.weir.core.upgrade.Remedies;
import dev.weir.core.upgrade.UpgradeRules.NameRule;
import dev.weir.core.upgrade.UpgradeRules.Subject;
import dev.weir.store.Table;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the stored tables, steps and sources are called once the pipeline's renames and drops have been applied. */
final class Names {
    private final Map<String, TypedTable> declared;
    private final Set<String> declaredSteps = new HashSet<>();

    /** By stored name. What is dropped has no entry. */
    private final Map<String, StoredName> tables = new HashMap<>();

    /** The same for the steps and sources that have made progress. */
    private final Map<String, String> stages = new HashMap<>();

    /** Every name that a keyed step is known to have or to have had. */
    private final Set<String> steps = new HashSet<>();

    Names(List<Table> stored, Collection<String> storedStages, Map<String, TypedTable> declared, List<NameRule> rules) {
        this.declared = declared;
        declared.values().forEach(table -> declaredSteps.add(table.step()));
        storedStages.forEach(stage -> stages.put(stage, stage));
        steps.addAll(storedStages);
        steps.removeIf(stage -> stored.stream().anyMatch(table -> table.name().equals(Catalog.SOURCE_PREFIX + stage)));
        steps.addAll(declaredSteps);
        rules.stream().filter(rule -> rule.subject() == Subject.STEP).forEach(rule -> steps.add(rule.from()));

        Set<String> owners = new HashSet<>(steps);
        stored.stream()
                .map(Table::name)
                .filter(name -> !StateSpec.isUpkeep(name))
                .forEach(owners::add);
        stored.forEach(table -> tables.put(table.name(), StoredName.parse(table.name(), owners)));
        rules.forEach(this::apply);
    }

    /** Null if it is dropped. */
    @Nullable
    StoredName ofTable(String stored) {
        return tables.get(stored);
    }

    /** Null if it is dropped. */
    @Nullable
    String ofStage(String stored) {
        return stages.get(stored);
    }

    /** What to do about a table that the pipeline no longer declares. */
    String remedyFor(StoredName name) {
        if (name.subject() == Subject.SOURCE) {
            Optional<String> source = newTables()
                    .map(TypedTable::name)
                    .filter(table -> table.startsWith(Catalog.SOURCE_PREFIX))
                    .map(table -> table.substring(Catalog.SOURCE_PREFIX.length()))
                    .findFirst();
            return Remedies.renameOrDrop(Subject.SOURCE, name.owner(), source);
        }
        String step = stepOf(name);
        if (declaredSteps.contains(step)) {
            Optional<String> state = newTables()
                    .filter(table -> table.step().equals(step) && !StateSpec.isUpkeep(table.name()))
                    .map(TypedTable::name)
                    .findFirst();
            return Remedies.renameOrDrop(Subject.STATE, name.owner(), state);
        }
        Optional<String> successor = newTables()
                .map(TypedTable::step)
                .filter(each -> !each.isEmpty() && !holdsStep(each))
                .max(Comparator.comparing(each -> declares(each, name.renamed(step, each))));
        return Remedies.renameOrDrop(Subject.STEP, step, successor);
    }

    private void apply(NameRule rule) {
        String from = rule.from();
        String to = rule.to();
        // A count or a fold is a step and a state of one name.
        boolean isStep = steps.contains(from) && !declaredSteps.contains(from) && (to == null || steps.contains(to));
        Subject subject = rule.subject() == Subject.STATE && isStep ? Subject.STEP : rule.subject();
        if (subject == Subject.STEP && (to == null || !holdsStep(to))) {
            move(from, to, name -> belongsTo(from, to, name));
            moveStage(from, to);
            steps.add(to == null ? from : to);
        } else if (subject == Subject.SOURCE && (to == null || !holds(name -> name.is(subject, to)))) {
            move(from, to, name -> name.is(subject, from));
            moveStage(from, to);
        } else if (subject == Subject.STATE && (to == null || !holds(name -> name.is(subject, to)))) {
            move(from, to, name -> name.is(subject, from));
        }
    }

    /** One step's name may begin with another's, so the pipeline's own declarations are asked too. */
    private boolean belongsTo(String step, @Nullable String newName, StoredName name) {
        TypedTable claim = declared.get(name.table());
        if (!name.fitsStep(step) || (claim != null && !claim.step().equals(step))) {
            return false;
        }
        return stepOf(name).equals(step) || (newName != null && declares(newName, name.renamed(step, newName)));
    }

    private String stepOf(StoredName name) {
        return steps.stream()
                .filter(name::fitsStep)
                .max(Comparator.comparingInt(String::length))
                .orElse(name.owner());
    }

    private void move(String from, @Nullable String to, Predicate<StoredName> affected) {
        if (to == null) {
            tables.values().removeIf(affected);
        } else {
            tables.replaceAll((stored, name) -> affected.test(name) ? name.renamed(from, to) : name);
        }
    }

    private void moveStage(String from, @Nullable String to) {
        if (to == null) {
            stages.values().remove(from);
        } else {
            stages.replaceAll((stored, name) -> name.equals(from) ? to : name);
        }
    }

    private boolean holdsStep(String step) {
        return stages.containsValue(step) || holds(name -> declares(step, name));
    }

    private boolean declares(String step, StoredName name) {
        TypedTable table = declared.get(name.table());
        return table != null && table.step().equals(step);
    }

    private boolean holds(Predicate<StoredName> wanted) {
        return tables.values().stream().anyMatch(wanted);
    }

    private Stream<TypedTable> newTables() {
        return declared.values().stream()
                .filter(table -> !holds(name -> name.table().equals(table.name())));
    }
}
