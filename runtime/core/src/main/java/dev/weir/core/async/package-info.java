/**
 * Calls to other services. A stream is gathered under one key, so that limits are exact. Each element is a stored row
 * until its result is emitted; futures, tries and answers live only in memory, and a new run makes the calls again.
 */
package dev.weir.core.async;
