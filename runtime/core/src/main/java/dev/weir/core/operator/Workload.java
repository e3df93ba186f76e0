package dev.weir.core.operator;

/**
 * What an operator has left to do by itself. Until it has nothing, its step does not end.
 *
 * @param resumeAtMillis when {@code work} should be called again at the latest: {@link #NOW}, a time on the wall clock,
 *     or {@link Time#END} to wait for events or {@link Background#wakeUp}
 * @param hold the watermark passed on stays at or below this
 * @param full whether the sources should pause
 */
public record Workload(boolean idle, long resumeAtMillis, long hold, boolean full) {
    public static final long NOW = Long.MIN_VALUE;
    public static final Workload IDLE = new Workload(true, Time.END, Time.END, false);
}
