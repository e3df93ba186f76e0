/**
 * State as tables. {@link dev.weir.sql.StateTables} shows one commit to SQL, and a {@link dev.weir.sql.Frame} is one of
 * its tables or a query's result.
 *
 * <p>DuckDB runs the queries in this process and holds no copy of the state. Each table is a view over a function that
 * streams the stored rows. That function can hand over only numbers, truth values and text, so the view rebuilds every
 * other type from those. docs/sql.md is the manual.
 */
package dev.weir.sql;
