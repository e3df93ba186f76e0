/**
 * Tables in PostgreSQL and SQLite: as a function's state, as look-ups and as sinks. Start at {@link dev.weir.jdbc.Database}.
 *
 * <p>A {@code Shape} turns values into cells of text, and a {@code Mapping} ties those to a table's real columns. All
 * writes travel through the commit log as {@code Edit}s, and a {@code TableWriter} applies them with their marker.
 */
package dev.weir.jdbc;
