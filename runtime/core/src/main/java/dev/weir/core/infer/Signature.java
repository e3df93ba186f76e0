package dev.weir.core.infer;

import java.io.Serializable;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The Java types that a function takes and returns, as far as they survive compilation. */
record Signature(List<JavaType> parameters, JavaType result) {
    private static final Signature UNKNOWN = new Signature(List.of(), JavaType.UNKNOWN);

    static Signature of(Serializable function) {
        try {
            Class<?> functionClass = function.getClass();
            return functionClass.isHidden() ? ofLambda(function) : ofClass(functionClass);
        } catch (ReflectiveOperationException | InaccessibleObjectException | TypeNotPresentException e) {
            return UNKNOWN; // Inference is a convenience: the user is asked for the type if it is needed.
        }
    }

    JavaType parameter(int index) {
        return index < parameters.size() ? parameters.get(index) : JavaType.UNKNOWN;
    }

    private static Signature ofClass(Class<?> functionClass) {
        Set<Method> methods = functionMethods(functionClass);
        if (methods.size() != 1) {
            return UNKNOWN; // With several, nothing says which of them the pipeline calls.
        }
        Method method = methods.iterator().next();
        Map<Type, JavaType> variables =
                JavaType.of(functionClass).as(method.getDeclaringClass()).variables();
        return new Signature(
                resolve(method.getGenericParameterTypes(), variables),
                JavaType.of(method.getGenericReturnType(), variables));
    }

    /** The abstract methods of the serializable functional interfaces that a class implements. */
    private static Set<Method> functionMethods(Class<?> functionClass) {
        Set<Method> methods = new HashSet<>();
        for (Class<?> owner = functionClass; owner != null; owner = owner.getSuperclass()) {
            for (Class<?> implemented : owner.getInterfaces()) {
                Arrays.stream(implemented.getMethods())
                        .filter(Signature::isFunctionMethod)
                        .forEach(methods::add);
            }
        }
        return methods;
    }

    private static boolean isFunctionMethod(Method method) {
        Class<?> owner = method.getDeclaringClass();
        return Modifier.isAbstract(method.getModifiers())
                && Serializable.class.isAssignableFrom(owner)
                && owner.isAnnotationPresent(FunctionalInterface.class);
    }

    static Signature ofLambda(Object function) throws ReflectiveOperationException {
        Method writeReplace = function.getClass().getDeclaredMethod("writeReplace");
        writeReplace.setAccessible(true);
        SerializedLambda lambda = (SerializedLambda) writeReplace.invoke(function);
        ClassLoader loader = function.getClass().getClassLoader();
        MethodType erased = MethodType.fromMethodDescriptorString(lambda.getInstantiatedMethodType(), loader);
        Signature declared = ofImplementation(lambda, erased, loader);
        JavaType result = refineResult(erased.returnType(), declared.result);
        if (KotlinAdapters.isAdapter(lambda, erased, declared)) {
            return new Signature(
                    KotlinAdapters.parameters(
                            lambda.getCapturedArg(0), declared.parameter(0).raw()),
                    result);
        }

        // Captured values come first, so the function's own parameters are the last ones.
        int captured = declared.parameters.size() - erased.parameterCount();
        List<JavaType> parameters = new ArrayList<>();
        for (int i = 0; i < erased.parameterCount(); i++) {
            parameters.add(refine(erased.parameterType(i), declared.parameter(captured + i)));
        }
        return new Signature(parameters, result);
    }

    /** The generic signature of the method behind a lambda, with the receiver, if any, as its first parameter. */
    private static Signature ofImplementation(SerializedLambda lambda, MethodType erased, ClassLoader loader)
            throws ReflectiveOperationException {
        Class<?> owner = Class.forName(lambda.getImplClass().replace('/', '.'), false, loader);
        Class<?>[] classes = MethodType.fromMethodDescriptorString(lambda.getImplMethodSignature(), loader)
                .parameterArray();
        if (lambda.getImplMethodKind() == MethodHandleInfo.REF_newInvokeSpecial) {
            Type[] parameters = owner.getDeclaredConstructor(classes).getGenericParameterTypes();
            // A generic signature leaves out the hidden parameters of an inner class's constructor.
            return new Signature(
                    resolve(parameters.length == classes.length ? parameters : classes, Map.of()), JavaType.of(owner));
        }
        Method method = find(owner, lambda.getImplMethodName(), classes);
        List<JavaType> parameters = new ArrayList<>();
        Map<Type, JavaType> variables = Map.of();
        if (!Modifier.isStatic(method.getModifiers())) {
            Class<?> receiver = lambda.getCapturedArgCount() == 0 ? erased.parameterType(0) : owner;
            parameters.add(JavaType.of(receiver));
            variables = JavaType.of(receiver).as(method.getDeclaringClass()).variables();
        }
        parameters.addAll(resolve(method.getGenericParameterTypes(), variables));
        return new Signature(parameters, JavaType.of(method.getGenericReturnType(), variables));
    }

    private static Method find(Class<?> owner, String name, Class<?>[] parameters) throws NoSuchMethodException {
        try {
            return owner.getDeclaredMethod(name, parameters);
        } catch (NoSuchMethodException inherited) {
            return owner.getMethod(name, parameters);
        }
    }

    /** The call site knows the class; only a declaration of that same class knows its arguments. */
    private static JavaType refine(Class<?> erased, JavaType declared) {
        return declared.raw() == erased ? declared : JavaType.of(erased);
    }

    /** A method may return a subtype of what the call site asks for, such as a List for an Iterable. */
    private static JavaType refineResult(Class<?> erased, JavaType declared) {
        return erased.isAssignableFrom(declared.raw()) ? declared.as(erased) : JavaType.of(erased);
    }

    private static List<JavaType> resolve(Type[] types, Map<Type, JavaType> variables) {
        List<JavaType> resolved = new ArrayList<>();
        for (Type type : types) {
            resolved.add(JavaType.of(type, variables));
        }
        return resolved;
    }
}
