package dev.weir.core.upgrade;

import dev.weir.upgrade.Migration;
import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a pipeline has said through {@link dev.weir.upgrade.Upgrades}, in the order said. */
public record UpgradeRules(List<NameRule> names, List<FieldRule> fields, List<MigrationRule> migrations)
        implements Serializable {
    public static final UpgradeRules NONE = new UpgradeRules(List.of(), List.of(), List.of());

    public enum Subject {
        STATE,
        STEP,
        SOURCE,
        SINK
    }

    /** @param to null for a drop */
    public record NameRule(
            Subject subject, String from, @Nullable String to) implements Serializable {}

    /** @param to null for a drop */
    public record FieldRule(
            Class<?> owner, String from, @Nullable String to) implements Serializable {}

    public record MigrationRule(String name, boolean ofKeys, Migration<?, ?> migration) implements Serializable {}

    public TypeRules forKeys(String step) {
        return new TypeRules(fields, migrationsOf(List.of(step), true), "migrateKeys(" + Remedies.quote(step));
    }

    /** @param names those by which a migration can mean the table; a remedy uses the first */
    public TypeRules forValues(List<String> names) {
        return new TypeRules(fields, migrationsOf(names, false), "migrate(" + Remedies.quote(names.get(0)));
    }

    private List<Migration<?, ?>> migrationsOf(Collection<String> wanted, boolean ofKeys) {
        return migrations.stream()
                .filter(rule -> rule.ofKeys() == ofKeys && wanted.contains(rule.name()))
                .<Migration<?, ?>>map(MigrationRule::migration)
                .toList();
    }
}
