/**
 * A flush is scan, gather, call. The state's own step shows each key, as it does for any reader. Those rows go to one
 * constant key and are stored there. Once no more can come, one call gets them all.
 */
package dev.weir.core.flush;
