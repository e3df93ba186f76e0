package dev.weir.engine.retry;

import dev.weir.engine.commit.Rejection;
import dev.weir.error.WeirException;
import dev.weir.store.StoredState;
import dev.weir.type.DataType;
import java.util.Map;
import java.util.TreeMap;

/** The rows of {@code weir_rejected} at one commit, in the order of their ids. */
public final class RejectedRows {
    private RejectedRows() {}

    public static Retrial.Request request(StoredState state, Map<Rejection.Id, String> mended) {
        Map<Rejection.Id, Rejection> rows = new TreeMap<>(
                state.values(Rejection.TABLE, DataType.of(Rejection.Id.class), DataType.of(Rejection.class)));
        for (Rejection.Id id : mended.keySet()) {
            if (!rows.containsKey(id)) {
                throw new WeirException("There is no rejected record " + id + " to mend. Nothing was retried.");
            }
        }
        return new Retrial.Request(rows.entrySet().iterator(), mended);
    }
}
