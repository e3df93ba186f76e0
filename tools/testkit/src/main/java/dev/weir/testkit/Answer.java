package dev.weir.testkit;

import dev.weir.error.RecordException;
import java.util.List;
import java.util.Optional;

/** Something that a job under test has told its application. */
public sealed interface Answer {
    /** An event is durable. The reply is empty if the pipeline gave none. */
    record Acknowledged(String input, Object event, Optional<Object> reply) implements Answer {}

    /** A step threw on an event. */
    record Failed(String input, Object event, RecordException failure) implements Answer {}

    /**
     * What a read of one key gave.
     *
     * @param before the answers that had come when the read began
     */
    record Read(String state, Object key, Optional<Object> value, List<Answer> before) implements Answer {
        @Override
        public String toString() {
            return "Read[" + state + ", " + key + ": " + value + ", begun after " + before.size() + " answers]";
        }
    }
}
