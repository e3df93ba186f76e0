/**
 * Rejected records, there and back: what is kept of a failed call, how its step is found again in a changed pipeline,
 * and the run that feeds the records in again.
 */
package dev.weir.engine.retry;
