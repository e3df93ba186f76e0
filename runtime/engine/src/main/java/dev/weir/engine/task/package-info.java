/**
 * The work that runs in parallel.
 *
 * <p>A plan is cut into <em>stages</em>: a source or a keyed step, with the stateless steps and sinks fused behind it.
 * Input passes through them in numbered <em>waves</em> of at most one chunk per worker. A <em>task</em> is one worker's
 * part of one stage for one wave; it leaves a batch for each worker of each later stage, and a result for the wave.
 * Every stage takes the waves in order, which is all that ordering, watermarks and commits need.
 */
package dev.weir.engine.task;
