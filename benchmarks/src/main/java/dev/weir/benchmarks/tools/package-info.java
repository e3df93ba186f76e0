/** The corners of the {@code weir} command and of the HTTP server, around one pipeline. */
package dev.weir.benchmarks.tools;
