package dev.weir.sql;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A list, or a map as the list of its entries. */
final class ListShape implements Shape {
    private final Shape element;
    private final Function<Object, Collection<?>> elements;
    private final boolean isMap;

    private ListShape(Shape element, Function<Object, Collection<?>> elements, boolean isMap) {
        this.element = element;
        this.elements = elements;
        this.isMap = isMap;
    }

    static Shape of(Shape element) {
        return new ListShape(element, list -> (Collection<?>) list, false);
    }

    /** @param isMap false for a map whose keys SQL would refuse, which stays a list */
    static Shape ofEntries(Shape key, Shape value, boolean isMap) {
        Shape entry = new StructShape(List.of(
                new StructShape.Member("key", key, pair -> ((Map.Entry<?, ?>) pair).getKey()),
                new StructShape.Member("value", value, pair -> ((Map.Entry<?, ?>) pair).getValue())));
        return new ListShape(entry, map -> ((Map<?, ?>) map).entrySet(), isMap);
    }

    @Override
    public String wireType() {
        return element.wireType() + "[]";
    }

    @Override
    public Object toWire(Object value) {
        List<@Nullable Object> wire = new ArrayList<>();
        for (Object each : elements.apply(value)) {
            wire.add(each == null ? null : element.toWire(each));
        }
        return wire;
    }

    @Override
    public String fromWire(String wire) {
        String list = "list_transform(" + wire + ", lambda e: " + element.fromWire("e") + ")";
        return isMap ? "map_from_entries(" + list + ")" : list;
    }

    @Override
    public boolean adapts() {
        return element.adapts();
    }

    @Override
    public void observe(Object value) {
        for (Object each : elements.apply(value)) {
            if (each != null) {
                element.observe(each);
            }
        }
    }

    @Override
    public boolean isNested() {
        return true;
    }
}
