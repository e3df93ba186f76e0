package dev.weir.jdbc;

import java.util.List;

/**
 * A column as the database describes it.
 *
 * @param declared its type as a user wrote it
 * @param type its type without a length or a precision
 * @param modifier PostgreSQL's code for that length or precision, or -1
 * @param labels the values of an enum type, and otherwise empty
 * @param comparesExactly false if it takes different texts for equal
 */
record Column(
        String name,
        String declared,
        String type,
        int modifier,
        List<String> labels,
        boolean inPrimaryKey,
        boolean comparesExactly) {}
