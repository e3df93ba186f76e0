package dev.weir.files;

import org.jspecify.annotations.Nullable;

/** Makes a record of one line. Many threads call it at once. */
interface LineDecoder<T> {
    /**
     * Returns null for a line that the format skips.
     *
     * @throws dev.weir.error.WeirException if the line is not a valid record
     */
    @Nullable
    T decode(byte[] bytes, int offset, int length);
}
