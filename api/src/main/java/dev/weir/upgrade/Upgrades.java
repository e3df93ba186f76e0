package dev.weir.upgrade;

/**
 * Says what has become of stored state that the pipeline no longer declares as it was.
 *
 * <p>Each rule applies only to a folder that still has the old name or schema, so it can stay in the code. Renames and
 * drops apply in the order given. Migrations and the rules for fields use the pipeline's present names and classes.
 */
public interface Upgrades {
    /** Renames one state or timer, given by its table's name. Its expiry goes with it. */
    Upgrades renameState(String from, String to);

    /** Renames a keyed step, with all its states, timers and side inputs, and its progress in time. */
    Upgrades renameStep(String from, String to);

    /** Renames a source, with its positions, its watermark and the ids that it has seen. */
    Upgrades renameSource(String from, String to);

    /** Renames a sink, with its claim on its destination and the output that it is owed. */
    Upgrades renameSink(String from, String to);

    /** Renames a field wherever this record is stored. */
    Upgrades renameField(Class<?> record, String from, String to);

    /** Discards a state or timer that the pipeline no longer declares. */
    Upgrades dropState(String name);

    /** Discards all that is stored for a keyed step that the pipeline no longer has. */
    Upgrades dropStep(String name);

    /** Forgets how far a source was read that the pipeline no longer has. */
    Upgrades dropSource(String name);

    /** Discards a field that this record no longer has, wherever it is stored. */
    Upgrades dropField(Class<?> record, String field);

    /**
     * Converts values and sub-keys, or their parts at any depth.
     *
     * @param name a state; a keyed step, for all its states; or a source, for its positions and stored replies
     */
    Upgrades migrate(String name, Migration<?, ?> migration);

    /** Converts a step's keys, or their parts, in all its states and timers. No two keys may become one. */
    Upgrades migrateKeys(String step, Migration<?, ?> migration);
}
