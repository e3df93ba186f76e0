package dev.weir.connector;

/** Takes a chunk's records. Each comes with an index of the chunk's choosing, not negative, by which it is described. */
public interface Records<T> {
    void add(int index, T record);

    /** Reports a record that cannot be decoded. The run stops, or sets the record aside and goes on. */
    void reject(int index, Exception cause);
}
