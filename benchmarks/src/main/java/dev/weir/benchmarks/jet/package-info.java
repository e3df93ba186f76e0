/** The workloads on Hazelcast Jet, in one embedded member. */
package dev.weir.benchmarks.jet;
