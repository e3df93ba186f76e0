package dev.weir.core.upgrade;

import dev.weir.type.DataType;
import dev.weir.type.RecordType;
import org.jspecify.annotations.Nullable;

/** A place within a type, and the nearest record around it for which a user could write a migration. */
record Site(
        String path,
        @Nullable RecordType<?> storedRecord,
        @Nullable RecordType<?> currentRecord) {
    static final Site ROOT = new Site("", null, null);

    Site part(String name) {
        return new Site(path.isEmpty() ? name : path + "." + name, storedRecord, currentRecord);
    }

    Site element(String brackets) {
        return new Site(path + brackets, storedRecord, currentRecord);
    }

    /** The rows that Weir keeps around a user's type are generic, so they are never proposed. */
    Site within(RecordType<?> stored, RecordType<?> current) {
        return Remedies.isPlainClass(current) ? new Site(path, stored, current) : this;
    }

    /** Such as {@code The field 'start' of 'visit'}. */
    String name(String what) {
        return "The " + what + (path.isEmpty() ? "" : " of '" + path + "'");
    }

    String migration(TypeRules rules, DataType<?> stored, DataType<?> current) {
        return storedRecord == null || currentRecord == null
                ? Remedies.migration(rules, stored, current)
                : Remedies.migration(rules, storedRecord, currentRecord);
    }
}
