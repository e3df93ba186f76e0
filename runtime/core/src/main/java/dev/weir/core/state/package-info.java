/** The kinds of state and timers that users see, with expiry and undo, built from a runner's few tables. */
package dev.weir.core.state;
