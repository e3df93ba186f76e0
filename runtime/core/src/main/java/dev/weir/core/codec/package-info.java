/**
 * What a runner does with the values of a {@link dev.weir.type.DataType}: turn them into bytes, make them safe to keep,
 * and compare them as keys. docs/types.md describes the bytes, which are a stored format.
 */
package dev.weir.core.codec;
