/**
 * Runs the real engine on one thread, with a simulated clock and disk. Whatever a real machine would leave to chance
 * comes from {@link dev.weir.testkit.machine.Choices}, so that a run, crashes included, can be repeated.
 */
package dev.weir.testkit.machine;
