/** The small steps that pass on a key's values by what came before them: scans, limits, first values, distinct ones. */
package dev.weir.core.sequence;
