/** A run's budget for state in memory, how objects are weighed against it, and the place on disk for the rest. */
package dev.weir.engine.memory;
