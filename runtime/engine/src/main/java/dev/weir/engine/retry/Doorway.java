package dev.weir.engine.retry;

import dev.weir.core.operator.Arrival;
import dev.weir.core.operator.Time;
import dev.weir.core.plan.Edge;
import dev.weir.core.plan.Node;
import dev.weir.core.run.Rejection;
import dev.weir.core.upgrade.UpgradeRules;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One input of a step. It packs the elements that fail there, and unpacks them for another try. */
public final class Doorway {
    final int node;
    private final int input;
    private final String address;
    private final Optional<String> soleSource;
    private final boolean derived;
    private final Edge edge;
    private final @Nullable Packer keys;
    private final @Nullable Packer elements;
    private final boolean timed;

    /** An element that failed on its return by a loop goes in again at the loop's mailbox. */
    public static Doorway into(Routes routes, int node, int input) {
        return routes.edgesInto(node, input).isEmpty()
                ? new Doorway(routes, routes.mailboxOf(node, input), 0)
                : new Doorway(routes, node, input);
    }

    Doorway(Routes routes, int node, int input) {
        this.node = node;
        this.input = input;
        this.address = routes.addressOf(node);
        this.soleSource = routes.soleSourceOf(node, input);
        this.derived = routes.keepsDerivedState(node);
        this.edge = routes.edgesInto(node, input).get(0);
        UpgradeRules rules = routes.plan().upgrades();
        if (edge instanceof Edge.ByKey byKey) {
            keys = Packer.of(((Node.Keyed) routes.plan().node(node)).keyType(), rules.forKeys(address));
            elements = Packer.of(byKey.valueType(), rules.forValues(List.of(address)));
            timed = byKey.timed();
        } else {
            Edge.Forward forward = (Edge.Forward) edge;
            keys = Packer.of(forward.keyType(), rules.forKeys(address));
            elements = Packer.of(forward.valueType(), rules.forValues(List.of(address)));
            timed = forward.timed();
        }
    }

    /**
     * Adds to a rejection what it takes to make its call again.
     *
     * @param hasText whether the rejection's text is that of a source's record
     */
    public Rejection complete(Rejection bare, Arrival arrival, long timestamp, boolean hasText) {
        if (derived) {
            return bare.blockedBy("a derived state takes only the changes of its source, as they happen");
        }
        Optional<Rejection.Call> call = pack(arrival, timestamp);
        Rejection rejection = bare.leadingTo(hasText ? soleSource : Optional.empty(), call);
        return call.isPresent() || rejection.source().isPresent()
                ? rejection
                : rejection.blockedBy(
                        "the element could not be stored, as its type was not known or it did not fit it");
    }

    private Optional<Rejection.Call> pack(Arrival arrival, long timestamp) {
        if (elements == null) {
            return Optional.empty();
        }
        try {
            return Optional.of(new Rejection.Call(
                    address,
                    input,
                    keys == null
                            ? Optional.empty()
                            : Optional.ofNullable(arrival.key()).map(keys::pack),
                    elements.pack(arrival.element()),
                    timed ? Optional.of(timestamp) : Optional.empty()));
        } catch (RuntimeException doesNotFit) {
            return Optional.empty();
        }
    }

    Replay unpack(Rejection.Id id, Rejection rejection, Rejection.Call call) {
        if (elements == null
                || (keys == null && call.key().isPresent())
                || (timed && call.timestamp().isEmpty())) {
            throw new Obstacle("the input of step '" + address + "' has changed");
        }
        Object key = keys == null ? null : call.key().map(keys::unpack).orElse(null);
        return new Replay(
                id,
                rejection,
                node,
                edge,
                key,
                keys != null && key == null,
                elements.unpack(call.element()),
                call.timestamp().orElse(Time.NONE));
    }
}
