package dev.weir.kafka;

import dev.weir.error.WeirException;
import java.io.IOException;
import java.io.Reader;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;

/** The way to a Kafka cluster: the properties that all of Weir's clients get. An instance never changes. */
public final class Kafka implements Serializable {
    /** Exactly once depends on Weir's values for these. */
    private static final Set<String> RESERVED = Set.of(
            "acks",
            "auto.offset.reset",
            "enable.auto.commit",
            "enable.idempotence",
            "group.id",
            "isolation.level",
            "transactional.id");

    private final Map<String, String> properties;

    private Kafka(Map<String, String> properties) {
        this.properties = Map.copyOf(properties);
    }

    /** @param bootstrapServers one or more {@code host:port}, with commas between them */
    public static Kafka at(String bootstrapServers) {
        return new Kafka(Map.of("bootstrap.servers", bootstrapServers));
    }

    /** Adds a property of Kafka's clients, such as {@code security.protocol}. None is stored with the state. */
    public Kafka with(String name, String value) {
        if (RESERVED.contains(name)) {
            throw new WeirException("The Kafka property " + name + " is Weir's to set, so leave it out. A source has"
                    + " withGroup and withStartAtLatest, and a sink's transactional id comes from its writer's name.");
        }
        Map<String, String> more = new HashMap<>(properties);
        more.put(name, value);
        return new Kafka(more);
    }

    /** Adds the properties in a file, such as the one that Kafka's own tools take as {@code --command-config}. */
    public Kafka withPropertiesFrom(Path file) {
        Properties loaded = new Properties();
        try (Reader in = Files.newBufferedReader(file)) {
            loaded.load(in);
        } catch (IOException e) {
            throw new WeirException("The Kafka properties in " + file + " cannot be read: " + e, e);
        }
        Kafka kafka = this;
        for (String name : loaded.stringPropertyNames()) {
            kafka = kafka.with(name, loaded.getProperty(name));
        }
        return kafka;
    }

    Map<String, String> properties() {
        return properties;
    }

    int number(String name, int fallback) {
        String value = properties.get(name);
        try {
            return value == null ? fallback : Integer.parseInt(value.strip());
        } catch (NumberFormatException e) {
            throw new WeirException(
                    "The Kafka property " + name + " must be a whole number, but is '" + value + "'.", e);
        }
    }

    @Override
    public String toString() {
        return "Kafka at " + properties.get("bootstrap.servers");
    }
}
