package dev.weir.kafka;

import dev.weir.error.WeirException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Makes sure, before any input is read, that a sink's two topics will keep what they are given. */
final class TopicCheck {
    private static final String POLICY = "cleanup.policy";
    private static final String COMPACT = "compact";

    private TopicCheck() {}

    static void prepare(Target target) {
        Admin admin = Clients.admin(target.kafka());
        try {
            checkLimit(
                    target,
                    configOf(admin, target.topic())
                            .orElseThrow(() -> Failures.missingTopic(target.kafka(), target.topic())));
            configOf(admin, target.id())
                    .ifPresentOrElse(config -> checkCompacted(target, config), () -> createMarkerTopic(admin, target));
        } finally {
            admin.close(Duration.ZERO);
        }
    }

    private static void checkLimit(Target target, Config config) {
        int limit = Integer.parseInt(config.get("max.message.bytes").value());
        if (limit < Clients.maxRecordBytes(target.kafka())) {
            throw new WeirException(
                    "The topic '" + target.topic() + "' takes records of up to " + limit + " bytes, which is"
                            + " less than the sink would let through. Set the Kafka property max.request.size to "
                            + limit + ".");
        }
    }

    private static void checkCompacted(Target target, Config config) {
        if (!COMPACT.equals(config.get(POLICY).value())) {
            throw new WeirException("The topic '" + target.id() + "' holds a marker that must never expire. Set its "
                    + POLICY + " to " + COMPACT + ".");
        }
    }

    private static void createMarkerTopic(Admin admin, Target target) {
        NewTopic topic = new NewTopic(target.id(), Optional.of(1), Optional.empty()).configs(Map.of(POLICY, COMPACT));
        Clients.await(admin.createTopics(List.of(topic)).all());
    }

    private static Optional<Config> configOf(Admin admin, String topic) {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        try {
            return Optional.ofNullable(
                    Clients.await(admin.describeConfigs(List.of(resource)).all())
                            .get(resource));
        } catch (UnknownTopicOrPartitionException absent) {
            return Optional.empty();
        }
    }
}
