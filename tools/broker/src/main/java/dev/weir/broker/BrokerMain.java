package dev.weir.broker;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;

/** The child process. Kafka's server is found by name, so that nothing compiles against its Scala. */
final class BrokerMain {
    private static final String CLUSTER_ID = "d2Vpci1sb2NhbC1rYWZrYQ";

    private BrokerMain() {}

    /** Takes the broker's properties file. */
    public static void main(String[] args) throws ReflectiveOperationException {
        new Thread(BrokerMain::endWithParent).start();
        String[] format = {"format", "--ignore-formatted", "--cluster-id", CLUSTER_ID, "--config", args[0]};
        Class.forName("kafka.tools.StorageTool")
                .getMethod("execute", String[].class, PrintStream.class)
                .invoke(null, format, System.out);
        Class.forName("kafka.Kafka").getMethod("main", String[].class).invoke(null, (Object) args);
    }

    private static void endWithParent() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            // The parent is gone either way.
        }
        Runtime.getRuntime().halt(0);
    }
}
