package dev.weir.type;

import java.io.Serializable;

/** Stores a class that Weir cannot take apart. Several threads call one instance at once. */
public interface CustomCodec<T> extends Serializable {
    /** Equal values must give equal bytes if they serve as keys. */
    byte[] toBytes(T value) throws Exception;

    /** Makes a new value, which may keep the array. */
    T fromBytes(byte[] bytes) throws Exception;
}
