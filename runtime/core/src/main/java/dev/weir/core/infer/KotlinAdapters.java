package dev.weir.core.infer;

import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.util.Collections;
import java.util.List;

/**
 * Where a method takes {@code ? super T}, Kotlin passes an adapter whose parameters are all Object. The adapter holds
 * the user's function, and that one knows its parameters. Kotlin's classes are known here by name only.
 */
final class KotlinAdapters {
    private static final String FUNCTION = "kotlin.jvm.functions.Function";
    private static final String PROPERTY_REFERENCE = "kotlin.jvm.internal.PropertyReference1Impl";

    private KotlinAdapters() {}

    static boolean isAdapter(SerializedLambda lambda, MethodType erased, Signature declared) {
        return lambda.getCapturedArgCount() == 1
                && erased.parameterList().equals(Collections.nCopies(erased.parameterCount(), Object.class))
                && declared.parameter(0)
                        .raw()
                        .getName()
                        .equals(FUNCTION.concat(Integer.toString(erased.parameterCount())));
    }

    /** The parameters of the function in an adapter, which holds it as the given one of Kotlin's interfaces. */
    static List<JavaType> parameters(Object function, Class<?> functionInterface) throws ReflectiveOperationException {
        Class<?> functionClass = function.getClass();
        if (functionClass.isHidden()) {
            return Signature.ofLambda(function).parameters();
        }
        if (functionClass.getSuperclass().getName().equals(PROPERTY_REFERENCE)) {
            // A member's getter takes no parameter; an extension's does, and its owner is merely a file.
            boolean isMember = call(function, "getSignature").toString().contains("()");
            return isMember
                    ? List.of(JavaType.of((Class<?>) call(call(function, "getOwner"), "getJClass")))
                    : List.of();
        }
        List<JavaType> parametersAndResult =
                JavaType.of(functionClass).as(functionInterface).arguments();
        return parametersAndResult.subList(0, parametersAndResult.size() - 1);
    }

    private static Object call(Object target, String method) throws ReflectiveOperationException {
        return target.getClass().getMethod(method).invoke(target);
    }
}
