package dev.weir.spec.block;

import dev.weir.function.Output;
import dev.weir.function.SideOutput;
import dev.weir.spi.OwnTableNames;
import dev.weir.type.Row;
import dev.weir.type.RowType;
import dev.weir.window.WindowFunction;
import org.jspecify.annotations.Nullable;

/** Calls an {@code update-state} in a window, and hands a key's rows to the {@link Flush} when the window closes. */
public final class WindowUpdate extends WindowFunction<Object, Object, Object> implements OwnTableNames {
    private final Scope scope;
    private final RowType shareType;
    private final SideOutput<Row> shares;

    public WindowUpdate(Call call) {
        scope = new Scope(call, this::sideInput, this::now);
        scope.window = this::window;
        scope.cells = call.own().stream()
                .map(table -> new Cell(table, value(table.name(), table.rowType(), table.expiry()), null, scope))
                .toArray(Cell[]::new);
        shareType = Flush.shareType(call.own());
        shares = Flush.shares(call.own());
    }

    @Override
    protected void onEvent(Object key, Object event, Output<Object> out) throws Exception {
        scope.select(key);
        scope.call(event, out);
    }

    @Override
    protected void onExpiry(Object key, Output<Object> out) {
        @Nullable Object[] share = new Object[1 + scope.cells.length];
        share[0] = key;
        for (int i = 0; i < scope.cells.length; i++) {
            share[1 + i] = scope.cells[i].row.get();
        }
        out.emit(shares, shareType.create(share));
    }
}
