/** The operators that have state, written once for every runner on the primitives of {@code operator}. */
package dev.weir.core.keyed;
