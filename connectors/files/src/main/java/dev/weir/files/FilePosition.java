package dev.weir.files;

/**
 * How far a file has been read. In a gzip file, bytes are counted after decompression.
 *
 * @param offset the number of bytes read
 * @param line the number of lines begun
 * @param checksum the CRC-32C of the bytes read
 * @param boundary what stands between this position and the next line
 */
public record FilePosition(long offset, long line, int checksum, Boundary boundary) {
    static final FilePosition START = new FilePosition(0, 0, 0, Boundary.LINE_START);

    public enum Boundary {
        /** Nothing: the next line starts here. */
        LINE_START,
        /** The file ended without a line end. It may gain one, but the last line must not go on. */
        MISSING_LINE_END,
        /** The rest of a line that was rejected for its length. */
        INSIDE_LONG_LINE
    }
}
