package dev.weir.sql;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Named members, of which any may be null. */
final class StructShape implements Shape {
    record Member(String name, Shape shape, Function<Object, @Nullable Object> getter) {}

    private final List<Member> members;
    private final String[] wireNames;

    StructShape(List<Member> members) {
        this.members = members;
        this.wireNames =
                IntStream.range(0, members.size()).mapToObj(i -> "m" + i).toArray(String[]::new);
    }

    @Override
    public String wireType() {
        return IntStream.range(0, members.size())
                .mapToObj(i -> wireNames[i] + " " + members.get(i).shape().wireType())
                .collect(joining(", ", "STRUCT(", ")"));
    }

    @Override
    public Object toWire(Object value) {
        Map<String, @Nullable Object> wire = new LinkedHashMap<>();
        for (Member member : members) {
            Object part = member.getter().apply(value);
            wire.put(
                    wireNames[wire.size()], part == null ? null : member.shape().toWire(part));
        }
        return wire;
    }

    @Override
    public String fromWire(String wire) {
        SqlNames names = new SqlNames();
        StringJoiner struct = new StringJoiner(", ", "{", "}");
        for (int i = 0; i < members.size(); i++) {
            Member member = members.get(i);
            struct.add(SqlNames.literal(names.claim(member.name())) + ": "
                    + member.shape().fromWire(wire + "['" + wireNames[i] + "']"));
        }
        return "CASE WHEN " + wire + " IS NOT NULL THEN " + struct + " END";
    }

    @Override
    public boolean adapts() {
        return members.stream().anyMatch(member -> member.shape().adapts());
    }

    @Override
    public void observe(Object value) {
        for (Member member : members) {
            Object part = member.getter().apply(value);
            if (part != null) {
                member.shape().observe(part);
            }
        }
    }

    @Override
    public boolean isNested() {
        return true;
    }
}
