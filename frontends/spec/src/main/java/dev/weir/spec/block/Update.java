package dev.weir.spec.block;

import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.spi.OwnTableNames;
import dev.weir.state.KeyTimer;
import java.util.Optional;

/** Calls an {@code update-state} outside a window, or any transform that reads another service's state. */
public final class Update extends StatefulFunction<Object, Object, Object> implements OwnTableNames {
    private final Scope scope;

    public Update(Call call) {
        scope = new Scope(call, this::sideInput, this::now);
        scope.cells = call.own().stream().map(this::cellOf).toArray(Cell[]::new);
    }

    private Cell cellOf(StateTable table) {
        KeyTimer expiry = table.shared() && table.ttl() != null
                ? processingTimer(table.name() + "_expired", (key, out) -> withdraw(table, out))
                : null;
        return new Cell(table, value(table.name(), table.rowType(), table.expiry()), expiry, scope);
    }

    /** The end of input fires the timer early, but the row stays. */
    private void withdraw(StateTable table, Output<Object> out) {
        if (!isFinishing()) {
            out.emit(table.changes(), Optional.empty());
        }
    }

    @Override
    protected void onEvent(Object key, Object event, Output<Object> out) throws Exception {
        scope.select(key);
        scope.call(event, out);
    }
}
