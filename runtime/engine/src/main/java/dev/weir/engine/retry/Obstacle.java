package dev.weir.engine.retry;

/** Why a rejected record cannot be fed in again. The message completes "It stays because ...". */
final class Obstacle extends RuntimeException {
    Obstacle(String reason) {
        super(reason, null, false, false);
    }
}
