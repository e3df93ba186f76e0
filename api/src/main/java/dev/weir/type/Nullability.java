package dev.weir.type;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedArrayType;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.AnnotatedWildcardType;
import java.util.ArrayList;
import java.util.List;

/** Whether a declared type allows null, and the same for each of its type arguments. */
record Nullability(boolean allowsNull, List<Nullability> arguments) {
    static final Nullability REQUIRED = new Nullability(false, List.of());

    /** Reads the annotations on a type's use and on the declarations that it belongs to. */
    static Nullability of(AnnotatedType type, AnnotatedElement... declarations) {
        if (type instanceof AnnotatedWildcardType wildcard && wildcard.getAnnotatedUpperBounds().length > 0) {
            return of(wildcard.getAnnotatedUpperBounds()[0]);
        }
        // In "@Nullable byte[]" the annotation sits on the element, where it can only be meant for the array.
        boolean allowsNull = isMarked(type)
                || (type instanceof AnnotatedArrayType array && isMarked(array.getAnnotatedGenericComponentType()));
        for (AnnotatedElement declaration : declarations) {
            allowsNull |= isMarked(declaration);
        }
        List<Nullability> arguments = new ArrayList<>();
        if (type instanceof AnnotatedParameterizedType parameterized) {
            for (AnnotatedType argument : parameterized.getAnnotatedActualTypeArguments()) {
                arguments.add(of(argument));
            }
        }
        return new Nullability(allowsNull, arguments);
    }

    private static boolean isMarked(AnnotatedElement element) {
        for (Annotation annotation : element.getAnnotations()) {
            if (annotation.annotationType().getSimpleName().equals("Nullable")) {
                return true;
            }
        }
        return false;
    }

    Nullability argument(int index) {
        return index < arguments.size() ? arguments.get(index) : REQUIRED;
    }
}
