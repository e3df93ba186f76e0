package dev.weir.core.split;

import org.jspecify.annotations.Nullable;

/**
 * What is left of a part of one element's work.
 *
 * @param resumeAtMillis the time on the wall clock until which it is paused, if it is
 */
record Piece<T, R>(T element, R restriction, @Nullable Long resumeAtMillis) {}
