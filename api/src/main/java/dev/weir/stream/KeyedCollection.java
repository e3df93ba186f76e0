package dev.weir.stream;

/** Stored contents that requests can read by key; see {@link KeyedStream#lookUp}. */
public interface KeyedCollection<K, V> {
    /**
     * The contents as they are when a request comes by. The request sees every write that was acknowledged, or whose
     * output was delivered, before it was sent. It may also see writes that were sent just after it.
     *
     * @param why the reason that it does not matter which other writes a request sees
     */
    Slice<K, V> live(String why);

    /** The final contents. The requests' sources are not read until this collection's input has ended. */
    Slice<K, V> complete();
}
