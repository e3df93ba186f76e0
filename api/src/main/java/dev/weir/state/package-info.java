/**
 * The handles through which a stateful function reaches its state and timers. A handle always points at the key of
 * the call in progress, and refuses to be used outside a call.
 */
package dev.weir.state;
