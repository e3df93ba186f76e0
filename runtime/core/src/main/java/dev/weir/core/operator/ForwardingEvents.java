package dev.weir.core.operator;

/** The events of another batch, with something to be done before each row is selected. */
public abstract class ForwardingEvents implements Events {
    private final Events events;

    protected ForwardingEvents(Events events) {
        this.events = events;
    }

    /** Comes before the timers of the row's key fire. */
    protected abstract void beforeSelect(int row);

    @Override
    public final void select(int row) {
        beforeSelect(row);
        events.select(row);
    }

    @Override
    public final int size() {
        return events.size();
    }

    @Override
    public final void finish() {
        events.finish();
    }

    @Override
    public final int input(int row) {
        return events.input(row);
    }

    @Override
    public final Object key(int row) {
        return events.key(row);
    }

    @Override
    public final Object value(int row) {
        return events.value(row);
    }
}
