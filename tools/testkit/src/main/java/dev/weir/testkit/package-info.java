/**
 * Tests for pipelines. A {@link dev.weir.testkit.TestRunner} plays one story, call by call; a {@link
 * dev.weir.testkit.Simulation} plays the same input in all the ways that production could. Both run the real engine on
 * the calling thread. The packages below this one are internal.
 */
package dev.weir.testkit;
