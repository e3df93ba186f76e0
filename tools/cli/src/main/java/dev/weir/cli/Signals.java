package dev.weir.cli;

import java.lang.reflect.Proxy;

/** The JDK keeps sun.misc.Signal for this purpose, but naming it in source draws a warning that cannot be silenced. */
final class Signals {
    private Signals() {}

    /** Runs an action on a new thread at each of these signals. Returns false if this JVM does not pass them on. */
    static boolean handle(Runnable action, String... names) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
            Object handler = Proxy.newProxyInstance(
                    Signals.class.getClassLoader(), new Class<?>[] {handlerType}, (proxy, method, arguments) -> {
                        action.run();
                        return null;
                    });
            for (String name : names) {
                signal.getMethod("handle", signal, handlerType)
                        .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
            }
            return true;
        } catch (ReflectiveOperationException refused) {
            return false;
        }
    }
}
