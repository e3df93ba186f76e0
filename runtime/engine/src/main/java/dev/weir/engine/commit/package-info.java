/** Makes a run durable: what it stores besides users' state, how it recovers, and the commits with their deliveries. */
package dev.weir.engine.commit;
