package dev.weir.flow.row;

/** A message as a function gets it, with its key. */
@SuppressWarnings("InvalidBlockTag") // Javadoc does take @hidden on a member
public final class ExtendedMessage extends Message implements Keyed {
    private final KeyColumns keyColumns;
    private final Object key;

    /**
     * For the callers of functions. A test uses {@link #builder}.
     *
     * @param key whatever {@code keyColumns} takes
     * @hidden
     */
    public ExtendedMessage(
            FlowStream<?> stream,
            Object row,
            KeyColumns keyColumns,
            Object key,
            long eventTimestamp,
            long systemTimestamp,
            long number) {
        super(
                stream.getStreamId(),
                stream.payloadOf(row),
                stream.schemaIfRaw(),
                eventTimestamp,
                systemTimestamp,
                number);
        this.keyColumns = keyColumns;
        this.key = key;
    }

    private ExtendedMessage(Message message, Payload key) {
        super(
                message.getStreamId(),
                message.payload,
                message.schema,
                message.getEventTimestamp(),
                message.getSystemTimestamp(),
                MessageIds.reserve());
        this.keyColumns = KeyColumns.AS_GIVEN;
        this.key = key;
    }

    public static KeyedBuilder builder() {
        return new KeyedBuilder();
    }

    @Override
    public Payload getKey() {
        return keyColumns.payloadOf(key);
    }

    /** Makes a message for a test. */
    public static final class KeyedBuilder extends Builder<KeyedBuilder> {
        private Payload key = Payload.EMPTY;

        private KeyedBuilder() {}

        public KeyedBuilder setKey(Payload columns) {
            key = columns;
            return this;
        }

        @Override
        public ExtendedMessage build() {
            return new ExtendedMessage(super.build(), key);
        }
    }
}
