/**
 * A run as a few agents that are stepped: the workers, which never wait for one another, and the committer. Threads,
 * clock and disk come from outside, so a simulation can drive the same code on one thread.
 */
package dev.weir.engine.run;
