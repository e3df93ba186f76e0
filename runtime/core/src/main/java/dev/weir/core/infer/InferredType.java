package dev.weir.core.infer;

import dev.weir.core.codec.KeyEquality;
import dev.weir.error.PipelineException;
import dev.weir.type.DataType;
import org.jspecify.annotations.Nullable;

/** What a signature said: a type, nothing, or a class that cannot be stored. Only needing the type makes that an error. */
public final class InferredType {
    private static final InferredType UNKNOWN = new InferredType(null, null);

    /** Unknown too, since it is of streams that disagree. */
    private static final InferredType MIXED = new InferredType(null, null);

    private final @Nullable DataType<?> type;
    private final @Nullable PipelineException refusal;

    private InferredType(@Nullable DataType<?> type, @Nullable PipelineException refusal) {
        this.type = type;
        this.refusal = refusal;
    }

    public static InferredType unknown() {
        return UNKNOWN;
    }

    public static InferredType of(DataType<?> type) {
        return new InferredType(type, null);
    }

    static InferredType unsupported(PipelineException refusal) {
        return new InferredType(null, refusal);
    }

    public boolean isResolved() {
        return type != null;
    }

    /** The better informed of the two: a type, else a reason why there is none. This one wins a tie. */
    public InferredType or(InferredType other) {
        return type != null || (refusal != null && !other.isResolved()) ? this : other;
    }

    /** That of two streams together. */
    public InferredType mergedWith(InferredType other) {
        boolean clash = type != null && other.type != null && !type.equals(other.type);
        return clash || equals(MIXED) || other.equals(MIXED) ? MIXED : or(other);
    }

    /** Returns the type of a stream's elements, which {@code as} can supply. */
    public DataType<?> require(String what) {
        return require(what, "State it with .as(type).");
    }

    /**
     * Returns the type.
     *
     * @param what the subject of the error's first sentence, such as "The type of its key"
     * @param fix a sentence that says how to state the type
     * @throws PipelineException if it is not resolved
     */
    public DataType<?> require(String what, String fix) {
        if (type != null) {
            return type;
        }
        if (refusal != null) {
            throw new PipelineException(what + " is not supported. " + refusal.getMessage(), refusal);
        }
        throw new PipelineException(what + " is not known, since no function's signature names it. " + fix);
    }

    /** Returns the type of the key that a step of this kind, such as {@code keyBy}, groups by, if it can be one. */
    public DataType<?> requireKey(String kind) {
        DataType<?> key = require("The type of its key", "Give " + kind + " a DataType as its second argument.");
        KeyEquality.of(key);
        return key;
    }

    @Override
    public String toString() {
        return type != null ? type.toString() : refusal != null ? "unsupported" : "unknown";
    }
}
