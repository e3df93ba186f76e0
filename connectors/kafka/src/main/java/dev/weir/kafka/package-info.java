/**
 * Reads and writes Apache Kafka topics, exactly once. {@link dev.weir.kafka.KafkaSource} keeps its offsets in Weir's
 * commit. {@link dev.weir.kafka.KafkaSink} makes each delivery one transaction, with a marker that says it was made.
 */
package dev.weir.kafka;
