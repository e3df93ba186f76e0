/** The benchmark command: it starts a JVM for each measurement, and reports what they found. */
package dev.weir.benchmarks;
