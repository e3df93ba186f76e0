/** Turns a user's calls on the stream API into a plan, and refuses what could not run. */
package dev.weir.core.build;
