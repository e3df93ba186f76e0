package dev.weir.engine.memory;

import dev.weir.error.WeirException;
import dev.weir.store.spill.SpillProvider;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** The real disk, and whatever spill module is on the class path. */
final class DiskScratch implements Scratch {
    @Override
    public Optional<SpillProvider> provider() {
        return ServiceLoader.load(SpillProvider.class, SpillProvider.class.getClassLoader())
                .findFirst();
    }

    @Override
    public void wipe(Path folder) {
        if (!Files.exists(folder)) {
            return;
        }
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        } catch (IOException | UncheckedIOException e) {
            throw new WeirException(
                    "Cannot remove the scratch folder " + folder + ": " + e
                            + ". It holds nothing of value; remove it and run again.",
                    e);
        }
    }
}
