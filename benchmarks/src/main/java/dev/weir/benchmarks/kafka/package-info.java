/** Kafka to count to Kafka, exactly once, on Weir and on Kafka Streams. */
package dev.weir.benchmarks.kafka;
