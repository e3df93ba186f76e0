/**
 * JSON for any {@link dev.weir.type.DataType}, through {@link dev.weir.json.Json}. Jackson's streaming core reads and
 * writes the tokens; this package binds them to values, strictly and without reflection on each call.
 */
package dev.weir.json;
