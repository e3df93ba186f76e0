/**
 * How the application that runs a job talks to it: it sends events, asks questions and reads state.
 *
 * <p>An acknowledgement means that the event is durable. A read that starts after it sees that event, and reads never go
 * backwards, not even across a crash. That holds as well for a result that the pipeline has delivered to a sink.
 */
package dev.weir.host;
