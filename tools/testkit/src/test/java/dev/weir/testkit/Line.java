package dev.weir.testkit;

import static java.util.stream.Collectors.groupingBy;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A result, in a form that a model can build and a failed assertion can show. */
record Line(long key, String text) {
    static Line of(long key, Object... parts) {
        return new Line(key, Arrays.stream(parts).map(String::valueOf).collect(Collectors.joining(" ")));
    }

    /** Each key's lines in their order, which is all the order that a keyed step keeps. */
    static Map<Long, List<Line>> byKey(List<Line> lines) {
        return lines.stream().collect(groupingBy(Line::key));
    }
}
