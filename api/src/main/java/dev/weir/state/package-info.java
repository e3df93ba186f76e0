/** Functions that keep state and timers per key, and the handles through which they do it. */
package dev.weir.state;
