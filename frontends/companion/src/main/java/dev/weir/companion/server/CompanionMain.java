package dev.weir.companion.server;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;

/** What the engine starts. It ties the JVM to the engine before any of the application's code can hang. */
public final class CompanionMain {
    private CompanionMain() {}

    /** @param args the application's main class, and then its arguments */
    public static void main(String[] args) throws Throwable {
        Lifeline.watch();
        try {
            Method main = Class.forName(args[0]).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) Arrays.copyOfRange(args, 1, args.length));
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        } catch (ClassNotFoundException | NoSuchMethodException absent) {
            System.err.println("The classpath has no class " + args[0]
                    + " with a public main method. Correct the main_class or the classpath.");
            System.exit(1);
        }
    }
}
