package dev.weir.store.simulation;

import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Consumer;

/** A folder's names twice over: as a process sees them, and as the device holds them. */
final class SimulatedFolder {
    // Sorted, so that a seed gives each file the same fate on every run.
    private final Map<String, SimulatedFile> visible = new TreeMap<>();
    private final Map<String, SimulatedFile> stored = new TreeMap<>();
    private final List<Consumer<Map<String, SimulatedFile>>> unsynced = new ArrayList<>();

    List<String> names() {
        return List.copyOf(visible.keySet());
    }

    SimulatedFile get(Path path) throws NoSuchFileException {
        SimulatedFile file = visible.get(name(path));
        if (file == null) {
            throw new NoSuchFileException(path.toString());
        }
        return file;
    }

    void create(Path path) throws FileAlreadyExistsException {
        if (visible.containsKey(name(path))) {
            throw new FileAlreadyExistsException(path.toString());
        }
        SimulatedFile file = new SimulatedFile();
        change(names -> names.put(name(path), file));
    }

    void rename(Path from, Path to) throws NoSuchFileException {
        SimulatedFile file = get(from);
        change(names -> {
            names.remove(name(from), file);
            names.put(name(to), file);
        });
    }

    void delete(Path path) throws NoSuchFileException {
        SimulatedFile file = get(path);
        change(names -> names.remove(name(path), file));
    }

    void sync() {
        unsynced.forEach(change -> change.accept(stored));
        unsynced.clear();
    }

    void losePower(SplittableRandom random) {
        unsynced.removeIf(change -> random.nextBoolean());
        sync();
        visible.clear();
        visible.putAll(stored);
        visible.values().forEach(file -> file.losePower(random));
    }

    private void change(Consumer<Map<String, SimulatedFile>> change) {
        change.accept(visible);
        unsynced.add(change);
    }

    private static String name(Path path) {
        return path.getFileName().toString();
    }
}
