/** The functions that users hand to a pipeline. All are serializable, so that a cluster can ship them. */
package dev.weir.function;
