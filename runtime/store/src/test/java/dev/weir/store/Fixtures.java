package dev.weir.store;

import dev.weir.type.DataType;
import dev.weir.type.Schema;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;

/** Tables, blocks and files for tests that do not look inside a block. */
final class Fixtures {
    static final Path FOLDER = Path.of("state");
    static final Schema LONG = DataType.LONG.schema();
    static final Table COUNTS = new Table("counts", Table.Kind.VALUE, LONG, Optional.empty(), LONG);
    static final Table LISTS = new Table("lists", Table.Kind.LIST, LONG, Optional.of(LONG), DataType.STRING.schema());
    static final Table REJECTED = new Table("rejected_é", Table.Kind.SYSTEM, LONG, Optional.empty(), LONG);

    private Fixtures() {}

    /** A block of arbitrary bytes, with up to {@code columnBytes} in each column. */
    static Block block(Table table, SplittableRandom random, int columnBytes) {
        Block.Op op = op(random);
        byte[][] columns = new byte[3][];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = new byte[random.nextInt(columnBytes + 1)];
            random.nextBytes(columns[i]);
        }
        return new Block(table.name(), op, random.nextInt(1000), columns[0], columns[1], columns[2]);
    }

    static Block.Op op(SplittableRandom random) {
        List<Block.Op> ops = List.of(Block.Op.values());
        return ops.get(random.nextInt(ops.size()));
    }

    static Block block(Table table, long seed) {
        return block(table, new SplittableRandom(seed), 12);
    }

    /** Opens an empty folder and commits one block to {@link #COUNTS}. */
    static CommitLog started(Disk disk, Path folder) {
        CommitLog log = CommitLog.open(disk, folder);
        log.compact(List.of(COUNTS), List.of(block(COUNTS, 0)), Set.of());
        return log;
    }

    static byte[] read(Disk disk, Path path) throws IOException {
        try (DiskFile file = disk.open(path, Disk.Access.READ)) {
            byte[] bytes = new byte[(int) file.size()];
            file.read(0, ByteBuffer.wrap(bytes));
            return bytes;
        }
    }

    static void overwrite(Disk disk, Path path, byte[] bytes) throws IOException {
        try (DiskFile file = disk.open(path, Disk.Access.WRITE)) {
            file.truncate(0);
            file.write(0, ByteBuffer.wrap(bytes));
            file.sync();
        }
    }
}
