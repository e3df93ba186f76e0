/** The small steps that treat a key's values by those that came before: reduce, scan, limit, first, distinct. */
package dev.weir.core.sequence;
