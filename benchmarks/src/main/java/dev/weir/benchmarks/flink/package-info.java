/** The workloads on Apache Flink, in a local cluster. */
package dev.weir.benchmarks.flink;
