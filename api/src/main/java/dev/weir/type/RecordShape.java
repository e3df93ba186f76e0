package dev.weir.type;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The members of a Java record or a Kotlin data class, before their types are derived. */
record RecordShape(List<Component> components, MethodHandle constructor) {
    record Component(java.lang.reflect.Field field, Nullability nullability, MethodHandle accessor) {}

    /** Returns null for a class that is neither. */
    static @Nullable RecordShape of(Class<?> javaClass) throws ReflectiveOperationException {
        KotlinMetadata kotlin = KotlinMetadata.ofDataClass(javaClass);
        if (kotlin != null) {
            return ofKotlin(javaClass, kotlin);
        }
        return javaClass.isRecord() ? ofRecord(javaClass) : null;
    }

    private static RecordShape ofRecord(Class<?> javaClass) throws ReflectiveOperationException {
        List<Component> components = new ArrayList<>();
        for (RecordComponent component : javaClass.getRecordComponents()) {
            java.lang.reflect.Field field = javaClass.getDeclaredField(component.getName());
            Method accessor = component.getAccessor();
            accessor.setAccessible(true);
            Nullability nullability = Nullability.of(component.getAnnotatedType(), component, field, accessor);
            components.add(
                    new Component(field, nullability, MethodHandles.lookup().unreflect(accessor)));
        }
        return withConstructor(javaClass, components);
    }

    private static RecordShape ofKotlin(Class<?> javaClass, KotlinMetadata kotlin) throws ReflectiveOperationException {
        if (kotlin.isObject()) {
            return new RecordShape(List.of(), getter(javaClass.getDeclaredField("INSTANCE")));
        }
        List<Component> components = new ArrayList<>();
        for (Map.Entry<String, Nullability> property : kotlin.properties().entrySet()) {
            java.lang.reflect.Field field = javaClass.getDeclaredField(property.getKey());
            components.add(new Component(field, property.getValue(), getter(field)));
        }
        return withConstructor(javaClass, components);
    }

    private static MethodHandle getter(java.lang.reflect.Field field) throws IllegalAccessException {
        field.setAccessible(true);
        return MethodHandles.lookup().unreflectGetter(field);
    }

    private static RecordShape withConstructor(Class<?> javaClass, List<Component> components)
            throws ReflectiveOperationException {
        Class<?>[] parameters = new Class<?>[components.size()];
        for (int i = 0; i < parameters.length; i++) {
            parameters[i] = components.get(i).field().getType();
        }
        Constructor<?> constructor = javaClass.getDeclaredConstructor(parameters);
        constructor.setAccessible(true);
        return new RecordShape(
                components,
                MethodHandles.lookup().unreflectConstructor(constructor).asFixedArity());
    }
}
