/** A real Kafka broker in a child process, for Weir's own tests and benchmarks. */
package dev.weir.broker;
