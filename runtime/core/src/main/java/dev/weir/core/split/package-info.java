/**
 * Runs splittable functions. A stateless step cuts each element's work into pieces and deals them out under small int
 * keys. A keyed step stores them, works on each for a slice at a time, and hands halves to workers that are idle.
 */
package dev.weir.core.split;
