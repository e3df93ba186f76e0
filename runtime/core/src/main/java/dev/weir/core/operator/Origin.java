package dev.weir.core.operator;

import org.jspecify.annotations.Nullable;

/**
 * The source record behind a call, in a form that can be stored.
 *
 * @param text the record as it was read; kept only where failing calls are set aside
 */
public record Origin(String place, @Nullable String text) {}
