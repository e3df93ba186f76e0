package dev.weir.spill;

import dev.weir.store.spill.SpillProvider;
import dev.weir.store.spill.SpillStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.rocksdb.NativeLibraryLoader;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/** Loads RocksDB's native code, though not before a store is asked for. */
public final class RocksProvider implements SpillProvider {
    @Override
    public SpillStore open(Path folder, long memoryBytes) {
        try {
            Files.createDirectories(folder);
            // In the temporary folder, every run that is killed would leave a copy of the library behind.
            NativeLibraryLoader.getInstance()
                    .loadLibrary(folder.toAbsolutePath().toString());
            RocksDB.loadLibrary();
            return new RocksStore(folder, memoryBytes);
        } catch (IOException | RocksDBException | UnsatisfiedLinkError e) {
            throw RocksStore.failure(folder, e);
        }
    }
}
