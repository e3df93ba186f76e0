package dev.weir.flow.call;

/** See {@link RowCalls}. */
public interface MessageHandler {
    /** @param row a {@link dev.weir.type.Row}, left uncast: another core made it, and the cast would wait for its header */
    void onMessage(int input, Object row, long eventTimestamp, long now);
}
