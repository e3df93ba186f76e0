package dev.weir.store.simulation;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** A file's bytes twice over: as the page cache shows them, and as the device holds them. */
final class SimulatedFile {
    private final List<Write> unsynced = new ArrayList<>();

    private byte[] cached = new byte[0];
    private int size;

    /** Never cleared past {@link #storedSize}: a file that grows over unwritten space shows what was there before. */
    private byte[] stored = new byte[0];

    private int storedSize;
    /** The least and the greatest size since the last sync. */
    private int leastSize;

    private int greatestSize;

    int size() {
        return size;
    }

    void read(long offset, ByteBuffer into) {
        if (offset < size) {
            into.put(cached, (int) offset, (int) Math.min(into.remaining(), size - offset));
        }
    }

    void write(long offset, ByteBuffer from, int length) {
        if (length == 0) {
            return;
        }
        int end = Math.toIntExact(offset + length);
        Write write = new Write((int) offset, new byte[length]);
        from.get(write.bytes);
        if (end > cached.length) {
            cached = Arrays.copyOf(cached, Math.max(end, 2 * cached.length));
            stored = Arrays.copyOf(stored, cached.length);
        }
        System.arraycopy(write.bytes, 0, cached, write.offset, length);
        size = Math.max(size, end);
        greatestSize = Math.max(greatestSize, size);
        unsynced.add(write);
    }

    void truncate(long newSize) {
        if (newSize < size) {
            Arrays.fill(cached, (int) newSize, size, (byte) 0);
            size = (int) newSize;
            leastSize = Math.min(leastSize, size);
        }
    }

    void sync() {
        for (Write write : unsynced) {
            write.store(0, write.bytes.length);
        }
        unsynced.clear();
        settleAt(size);
    }

    /** Stores some of what is unsynced and forgets the rest, though the cache goes on showing it. */
    void failSync(SplittableRandom random) {
        boolean orderly = random.nextBoolean();
        int kept = random.nextInt(unsynced.size() + 1);
        for (int i = 0; i < unsynced.size(); i++) {
            Write write = unsynced.get(i);
            if (!orderly) {
                write.tear(random);
            } else if (i < kept) {
                write.store(0, write.bytes.length);
            }
        }
        unsynced.clear();
    }

    void losePower(SplittableRandom random) {
        failSync(random);
        settleAt(
                switch (random.nextInt(4)) {
                    case 0 -> storedSize;
                    case 1 -> random.nextInt(leastSize, greatestSize + 1);
                    default -> size;
                });
        System.arraycopy(stored, 0, cached, 0, size);
        Arrays.fill(cached, size, cached.length, (byte) 0);
    }

    private void settleAt(int settled) {
        size = settled;
        storedSize = settled;
        leastSize = settled;
        greatestSize = settled;
    }

    private final class Write {
        private final int offset;
        private final byte[] bytes;

        Write(int offset, byte[] bytes) {
            this.offset = offset;
            this.bytes = bytes;
        }

        void store(int from, int to) {
            System.arraycopy(bytes, from, stored, offset + from, to - from);
        }

        /** Cuts the write into pieces, each of which is stored, lost or garbled. */
        void tear(SplittableRandom random) {
            for (int from = 0; from < bytes.length; ) {
                int to = random.nextInt(3) == 0 ? bytes.length : random.nextInt(from, bytes.length) + 1;
                int fate = random.nextInt(4);
                if (fate == 0) {
                    garble(from, to, random.split());
                } else if (fate > 1) {
                    store(from, to);
                }
                from = to;
            }
        }

        private void garble(int from, int to, SplittableRandom noise) {
            for (int i = from; i < to; i++) {
                if (stored[offset + i] != bytes[i]) {
                    stored[offset + i] = (byte) noise.nextInt();
                }
            }
        }
    }
}
