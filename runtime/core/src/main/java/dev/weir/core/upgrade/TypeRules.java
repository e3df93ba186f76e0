package dev.weir.core.upgrade;

import dev.weir.core.upgrade.UpgradeRules.FieldRule;
import dev.weir.type.DataType;
import dev.weir.type.RecordType;
import dev.weir.upgrade.Migration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The user's rules that bear on one column of one table. */
public final class TypeRules {
    private final List<FieldRule> fields;
    private final List<Migration<?, ?>> migrations;

    /** How the call that adds a migration for this column begins. */
    final String migrateCall;

    TypeRules(List<FieldRule> fields, List<Migration<?, ?>> migrations, String migrateCall) {
        this.fields = fields;
        this.migrations = migrations;
        this.migrateCall = migrateCall;
    }

    Optional<Migration<?, ?>> migration(DataType<?> stored, DataType<?> current) {
        return migrations.stream()
                .filter(each ->
                        each.to().equals(current) && each.from().schema().equals(stored.schema()))
                .findFirst();
    }

    /** What each stored field is now called, or null if it is dropped. */
    List<@Nullable String> presentNames(RecordType<?> stored, RecordType<?> current) {
        List<@Nullable String> names = new ArrayList<>();
        stored.fields().forEach(field -> names.add(field.name()));
        for (FieldRule rule : fields) {
            int index = names.indexOf(rule.from());
            boolean isDue = rule.to() == null ? current.indexOf(rule.from()) < 0 : !names.contains(rule.to());
            if (index >= 0 && isDue && rule.owner().equals(current.javaClass())) {
                names.set(index, rule.to());
            }
        }
        return names;
    }
}
