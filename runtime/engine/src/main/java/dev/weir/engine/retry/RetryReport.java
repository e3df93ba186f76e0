package dev.weir.engine.retry;

import java.util.Map;

/**
 * What a retry has done.
 *
 * @param passed records that went through, and are no longer in {@code weir_rejected}
 * @param failedAgain records that were fed in and rejected again. They keep their ids, with the new cause.
 * @param notRetried how many stay for each reason without having been fed in
 * @param newlyRejected further rejections that came of the retry, under new ids
 */
public record RetryReport(long passed, long failedAgain, Map<String, Long> notRetried, long newlyRejected) {
    public boolean leftNothing() {
        return failedAgain == 0 && notRetried.isEmpty() && newlyRejected == 0;
    }
}
