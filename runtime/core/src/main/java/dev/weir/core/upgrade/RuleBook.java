package dev.weir.core.upgrade;

import static java.util.Objects.requireNonNull;

import dev.weir.core.upgrade.UpgradeRules.FieldRule;
import dev.weir.core.upgrade.UpgradeRules.MigrationRule;
import dev.weir.core.upgrade.UpgradeRules.NameRule;
import dev.weir.core.upgrade.UpgradeRules.Subject;
import dev.weir.error.PipelineException;
import dev.weir.upgrade.Migration;
import dev.weir.upgrade.Upgrades;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiPredicate;

/** Collects the rules while a pipeline is defined. */
public final class RuleBook implements Upgrades {
    private final List<NameRule> names = new ArrayList<>();
    private final List<FieldRule> fields = new ArrayList<>();
    private final List<MigrationRule> migrations = new ArrayList<>();

    @Override
    public Upgrades renameState(String from, String to) {
        return add(names, new NameRule(Subject.STATE, from, requireNonNull(to)));
    }

    @Override
    public Upgrades renameStep(String from, String to) {
        return add(names, new NameRule(Subject.STEP, from, requireNonNull(to)));
    }

    @Override
    public Upgrades renameSource(String from, String to) {
        return add(names, new NameRule(Subject.SOURCE, from, requireNonNull(to)));
    }

    @Override
    public Upgrades renameSink(String from, String to) {
        return add(names, new NameRule(Subject.SINK, from, requireNonNull(to)));
    }

    @Override
    public Upgrades renameField(Class<?> record, String from, String to) {
        return add(fields, new FieldRule(record, from, requireNonNull(to)));
    }

    @Override
    public Upgrades dropState(String name) {
        return add(names, new NameRule(Subject.STATE, name, null));
    }

    @Override
    public Upgrades dropStep(String name) {
        return add(names, new NameRule(Subject.STEP, name, null));
    }

    @Override
    public Upgrades dropSource(String name) {
        return add(names, new NameRule(Subject.SOURCE, name, null));
    }

    @Override
    public Upgrades dropField(Class<?> record, String field) {
        return add(fields, new FieldRule(record, field, null));
    }

    @Override
    public Upgrades migrate(String name, Migration<?, ?> migration) {
        return add(migrations, new MigrationRule(name, false, migration));
    }

    @Override
    public Upgrades migrateKeys(String step, Migration<?, ?> migration) {
        return add(migrations, new MigrationRule(step, true, migration));
    }

    private <R> Upgrades add(List<R> rules, R rule) {
        rules.add(rule);
        return this;
    }

    /** The rules as they stand. */
    public UpgradeRules rules() {
        return new UpgradeRules(List.copyOf(names), List.copyOf(fields), List.copyOf(migrations));
    }

    /** Refuses a rule that could never do what it says, given what the pipeline declares. */
    public void check(BiPredicate<Subject, String> declared) {
        for (int i = 0; i < names.size(); i++) {
            check(names.get(i), names.subList(i + 1, names.size()), declared);
        }
        for (MigrationRule rule : migrations) {
            String name = rule.name();
            boolean hasValues = declared.test(Subject.STATE, name) || declared.test(Subject.SOURCE, name);
            if (!declared.test(Subject.STEP, name) && (rule.ofKeys() || !hasValues)) {
                throw new PipelineException("A migration is given for '" + name + "', but the pipeline has no "
                        + (rule.ofKeys() ? "keyed step" : "state, keyed step or source")
                        + " of that name. Use the name that it has now.");
            }
        }
    }

    private static void check(NameRule rule, List<NameRule> later, BiPredicate<Subject, String> declared) {
        String subject = "The " + rule.subject().name().toLowerCase(Locale.ROOT) + " '" + rule.from() + "'";
        String to = rule.to();
        if (to == null && declared.test(rule.subject(), rule.from())) {
            throw new PipelineException(subject + " is dropped, but the pipeline still declares it."
                    + " To start it over, give it a new name and drop the old one.");
        }
        // A later rule may take the new name further, by itself or as part of its step.
        if (to != null
                && !declared.test(rule.subject(), to)
                && later.stream().noneMatch(next -> to.startsWith(next.from()))) {
            throw new PipelineException(
                    subject + " is renamed to '" + to + "', which the pipeline does not declare. Correct the name.");
        }
    }
}
