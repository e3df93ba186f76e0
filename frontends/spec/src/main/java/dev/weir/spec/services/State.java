package dev.weir.spec.services;

import static java.util.stream.Collectors.joining;

import dev.weir.spec.read.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * A state that a service keeps. {@code count-per-word} becomes three classes: the stored record; {@code
 * CountPerWordRow}, a copy of it with a public field for each column; and {@code CountPerWordState}, which can write
 * that copy back.
 */
final class State {
    private static final String UPDATED_AT = "_updated_at";
    private static final String VALUE = "value";

    final String name;
    final String service;
    final Value definition;
    final String table;
    final boolean keyed;
    final Code.Reflected keyType;
    final Optional<Value> ttl;

    private final String className;
    private final JavaType key;

    State(String name, String service, Value definition, Types types, Code code) {
        this.name = name;
        this.service = service;
        this.definition = definition;
        this.table = Names.table(name, definition);
        this.className = Names.type(name, definition);
        Value whole = types.resolve(definition);
        this.keyed = Types.kindOf(whole).equals(Types.KEYED_STATE);
        Value value = keyed ? keyAndValue(whole).get(VALUE) : definition;
        this.key = keyed ? types.of(whole.get("properties").get("key")) : Types.INT;
        this.keyType = code.reflect(key);
        Value row = types.resolve(value);
        this.ttl = List.of(definition, whole, value, row).stream()
                .flatMap(part -> part.find("ttl").stream())
                .findFirst();
        if (Types.kindOf(row).equals(Types.ARROW_ROW)) {
            generate(types.fieldsOf(row), "", code);
        } else {
            JavaType scalar = types.ofValue(value);
            generate(Map.of(VALUE, scalar), scalarMethods(scalar), code);
        }
    }

    String storedClass() {
        return className + "$Stored";
    }

    String keyClass() {
        return key.name();
    }

    /** The accessor in {@code update-state}. */
    String writer(String accessor, int index) {
        return "final %1$sState %2$s() { return new %1$sState(stateScope().cell(%3$d)); }"
                .formatted(className, accessor, index);
    }

    /** The accessor in {@code flush}. */
    String frame(String accessor) {
        return "final dev.weir.sql.Frame %s() { return stateScope().tables().frame(\"%s\"); }"
                .formatted(accessor, table);
    }

    /** The accessors in another service. */
    String reader(String accessor, int index) {
        String row = "final %1$sRow %2$s(%3$s) { return new %1$sRow(stateScope().rowOf(%4$d, %5$s)); }";
        return keyed
                ? row.formatted(className, accessor, key.name() + " key", index, "key") + frame(accessor)
                : row.formatted(className, accessor, "", index, "dev.weir.spec.block.StateTable.ONLY_KEY");
    }

    private static Value keyAndValue(Value state) {
        Value properties = state.get("properties");
        if (!properties.entries().keySet().equals(Set.of("key", VALUE))) {
            throw properties.error("A keyed-state has two properties, 'key' and 'value'. Give it those and no others.");
        }
        return properties;
    }

    private void generate(Map<String, JavaType> columns, String methods, Code code) {
        if (columns.containsKey(UPDATED_AT) || columns.containsKey("_key")) {
            throw definition.error("Every state has the columns _key and " + UPDATED_AT + ". Give yours other names.");
        }
        Map<String, JavaType> stored = new LinkedHashMap<>(columns);
        stored.put(UPDATED_AT, Types.INSTANT);
        code.generate(storedClass(), definition, JavaType.recordOf(storedClass(), stored, ""));
        code.generate(className + "Row", definition, rowClass(columns));
        code.generate(className + "State", definition, stateClass(columns, methods));
    }

    private String rowClass(Map<String, JavaType> columns) {
        return """
                public class %1$sRow {
                    boolean exists$;
                    %3$s
                    %1$sRow() { clear$(); }
                    %1$sRow(java.lang.Object row$) { if (row$ == null) clear$(); else load$((%2$s) row$); }
                    final void clear$() { exists$ = false; %4$s }
                    final void load$(%2$s row$) { exists$ = true; %5$s }
                    public boolean exists() { return exists$; }
                }""".formatted(
                className,
                storedClass(),
                each(columns, column -> "public " + column.getValue().name() + " " + column.getKey() + ";"),
                each(
                        columns,
                        column -> column.getKey() + " = " + column.getValue().zero() + ";"),
                each(columns, column -> column.getKey() + " = row$." + column.getKey() + "();"));
    }

    /**
     * It is written so that the JIT need not allocate the record, or the instant in it. So it asks whether there is a row
     * before it reads one, and does nothing between making a record and filling it.
     */
    private String stateClass(Map<String, JavaType> columns, String more) {
        return """
                public final class %1$sState extends %1$sRow {
                    private final dev.weir.spec.block.Cell cell$;
                    %1$sState(dev.weir.spec.block.Cell cell$) {
                        this.cell$ = cell$;
                        if (cell$.row.isPresent()) load$((%2$s) cell$.row.get());
                    }
                    public void update() {
                        var now$ = cell$.now();
                        var row$ = new %2$s(%3$s now$);
                        cell$.row.set(row$);
                        cell$.written();
                        exists$ = true;
                    }
                    public void delete() { cell$.delete(); clear$(); }
                    %4$s
                }""".formatted(className, storedClass(), each(columns, column -> column.getKey() + ","), more);
    }

    /** Java's own {@code +=} would wrap around. */
    private static String scalarMethods(JavaType type) {
        String set = "public void set(%s next) { value = next; update(); }".formatted(type.name());
        String sum = switch (type.name()) {
            case "int", "long" -> "java.lang.Math.addExact(value, amount)";
            case "float", "double" -> "value + amount";
            default -> "";
        };
        return sum.isEmpty()
                ? set
                : set + " public %1$s increment(%1$s amount) { set(%2$s); return value; }".formatted(type.name(), sum);
    }

    private static String each(Map<String, JavaType> columns, Function<Map.Entry<String, JavaType>, String> code) {
        return columns.entrySet().stream().map(code).collect(joining(" "));
    }
}
