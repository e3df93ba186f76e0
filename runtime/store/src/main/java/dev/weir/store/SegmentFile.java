package dev.weir.store;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** An open segment file, with the number that its checksums cover and the path that its errors name. */
record SegmentFile(long number, Path path, DiskFile io) {
    static SegmentFile open(StateFolder folder, long number, Disk.Access access) throws IOException {
        Path path = folder.segment(number);
        try {
            return new SegmentFile(number, path, folder.disk().open(path, access));
        } catch (NoSuchFileException e) {
            throw DamageException.missing(path);
        }
    }
}
