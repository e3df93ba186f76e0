/** Schedules, which say how a run meets its input: writing them down, trying all or some, and shrinking one that fails. */
package dev.weir.testkit.explore;
