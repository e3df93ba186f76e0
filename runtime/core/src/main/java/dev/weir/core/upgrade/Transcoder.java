package dev.weir.core.upgrade;

import dev.weir.core.codec.ByteReader;
import dev.weir.type.DataType;
import dev.weir.type.Schema;
import java.util.List;

/** Reads bytes of a stored schema as values of the type that a pipeline now declares, or says why it cannot. Thread-safe. */
public final class Transcoder<T> {
    private final Reading reading;
    private final Verdict verdict;

    private Transcoder(Reading reading, Verdict verdict) {
        this.reading = reading;
        this.verdict = verdict;
    }

    public static <T> Transcoder<T> between(Schema stored, DataType<T> type, TypeRules rules) {
        Verdict verdict = new Verdict();
        return new Transcoder<>(new Matching(rules, verdict).match(stored.toDataType(), type, Site.ROOT), verdict);
    }

    /** Empty if values can be read. */
    public List<Obstacle> obstacles() {
        return List.copyOf(verdict.obstacles);
    }

    /** What reading does to a value, a sentence for each change. */
    public List<String> changes() {
        return List.copyOf(verdict.changes);
    }

    /** Whether the stored bytes are already those of the type. */
    public boolean isIdentity() {
        return verdict.changes.isEmpty() && verdict.obstacles.isEmpty();
    }

    /** Whether the two differ at most in the names of their fields, which leaves bytes and hashes as they are. */
    public boolean onlyRenames() {
        return verdict.changes.size() == verdict.renames && verdict.obstacles.isEmpty();
    }

    /** Whether different values stay different, and no migration is called. */
    public boolean isLossless() {
        return verdict.lossless;
    }

    /**
     * Reads one stored value.
     *
     * @throws RuntimeException if a migration or a record's constructor throws, or if members of a set or keys of a map
     *     become equal
     */
    @SuppressWarnings({"unchecked", "NullAway"}) // null only if it is a value of the type
    public T read(ByteReader in) {
        if (!verdict.obstacles.isEmpty()) {
            throw new IllegalStateException(verdict.obstacles.get(0).difference());
        }
        return (T) reading.read(in);
    }
}
