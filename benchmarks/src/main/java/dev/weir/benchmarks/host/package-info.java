/** Trials of what a waiting caller sees: acknowledged writes beside the disk's and SQLite's, and the delay of output. */
package dev.weir.benchmarks.host;
