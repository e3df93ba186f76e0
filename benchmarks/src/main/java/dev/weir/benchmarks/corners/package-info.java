/** What every interface's search for cliffs shares: the corners, the order of the runs, and the figures. */
package dev.weir.benchmarks.corners;
