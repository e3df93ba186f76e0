/** What the engines are given to do: events as pure functions of their index, and the expected checksums. */
package dev.weir.benchmarks.workload;
