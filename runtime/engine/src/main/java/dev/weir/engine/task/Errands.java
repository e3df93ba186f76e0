package dev.weir.engine.task;

import dev.weir.core.operator.KeyedOperator;
import dev.weir.core.operator.Outside;
import dev.weir.core.outage.Outages;
import dev.weir.engine.commit.Confirmations;
import dev.weir.engine.state.Shard;
import dev.weir.state.TimeDomain;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** One task's dealings with the world outside: its calls to servers, and the delivery of the commits it took part in. */
final class Errands implements Outside {
    private final String who;
    private final Shard shard;
    private final Outages outages;
    private final Confirmations confirmations;
    private long cuts;
    private long confirmed;
    private long refused;

    Errands(Setting setting, String step, Shard shard) {
        this.who = "Step '" + step + "'";
        this.shard = shard;
        this.outages = setting.outages();
        this.confirmations = setting.confirmations();
    }

    @Override
    public void outlast(Outages.Exchange exchange) throws IOException {
        outages.outlast(who, exchange);
    }

    @Override
    public List<Object> keysOfNextTimers(int limit) {
        List<Object> keys = new ArrayList<>();
        for (TimeDomain domain : TimeDomain.values()) {
            shard.timers(domain).peek(limit, slot -> keys.add(shard.key(slot)));
        }
        return keys;
    }

    void beforeCommit(KeyedOperator operator) {
        operator.beforeCommit();
        cuts++;
    }

    /** Tells the operator if its last commit has been delivered since it was last told. */
    void confirm(KeyedOperator operator) {
        if (confirmed < cuts && confirmations.commits() == cuts) {
            long refusedBefore = refused;
            refused = confirmations.refused();
            confirmed = cuts;
            operator.onDelivered(refused == refusedBefore);
        }
    }
}
