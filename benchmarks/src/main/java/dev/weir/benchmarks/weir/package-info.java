/** The workloads on Weir, through its public API. */
package dev.weir.benchmarks.weir;
