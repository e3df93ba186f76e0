/** Work on one element that is too large for one call: it is claimed bit by bit, shared among workers and resumed. */
package dev.weir.split;
