package dev.weir.admin;

import dev.weir.store.Table;

/** @param bytes what the live rows take in the stored format */
record TableSummary(Table table, long keys, long rows, long bytes) {}
