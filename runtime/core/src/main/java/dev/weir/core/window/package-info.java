/**
 * Windows, on a runner's timelines and timers.
 *
 * <p>{@code WindowRules} is a checked definition, and a {@code Grid} does its arithmetic. An aggregate is kept by one of
 * the three kinds of {@code OpenWindows}. A short cut in front of it deals with most events, and in a later keyed step
 * {@code Stragglers} makes some wait. For a user's function, each window of a key becomes a key of its own.
 */
package dev.weir.core.window;
