/** One measurement in a JVM of its own: feeding an engine, metering its results and checking them. */
package dev.weir.benchmarks.trial;
