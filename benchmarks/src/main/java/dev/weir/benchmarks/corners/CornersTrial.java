package dev.weir.benchmarks.corners;

import dev.weir.benchmarks.trial.Scratch;
import dev.weir.benchmarks.trial.Trial;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Times a whole job for each feature of an interface in each corner. Arguments that name features or corners leave out
 * the others. A figure's name is {@code FEATURE/FIGURE}.
 */
public abstract class CornersTrial<J> implements Trial {
    public abstract List<Feature<J>> features();

    /** Runs the job on so many events, with an empty folder to write in, and fails unless its result is right. */
    protected abstract Cost run(J job, Corner corner, long events, Path folder) throws Exception;

    /** The corners that the interface can reach with this feature. */
    public List<Corner> corners(Feature<J> feature) {
        return List.of(Corner.values());
    }

    /** Runs the code that a feature's jobs share, before any is timed. */
    protected void warmUp(Feature<J> feature, Path folder) throws Exception {
        runOnce(feature, Corner.PLAIN, feature.events(), folder);
    }

    @Override
    public final Map<String, Number> measure(Path folder, List<String> names) throws Exception {
        checkKnown(names);
        List<Corner> chosenCorners = chosen(List.of(Corner.values()), Corner::toString, names);
        Map<String, Number> figures = new HashMap<>();
        for (Feature<J> feature : chosen(features(), Feature::name, names)) {
            warmUp(feature, folder);
            for (Corner corner : corners(feature)) {
                if (chosenCorners.contains(corner)) {
                    long events = corner.events(feature.events());
                    figures(corner, events, runOnce(feature, corner, events, folder))
                            .forEach((name, figure) -> figures.put(feature.name() + "/" + name, figure));
                }
            }
        }
        return figures;
    }

    /** One run, in a folder of its own within {@code parent}. */
    public final Cost runOnce(Feature<J> feature, Corner corner, long events, Path parent) {
        try (Scratch scratch = Scratch.in(parent)) {
            return run(feature.job(), corner, events, scratch.folder());
        } catch (Exception e) {
            throw new IllegalStateException(feature.name() + " failed in the corner " + corner + ": " + e, e);
        }
    }

    private static Map<String, Number> figures(Corner corner, long events, Cost cost) {
        Map<String, Number> figures = new HashMap<>();
        cost.peakRssBytes().ifPresent(bytes -> figures.put(corner + "_peak_rss_bytes", bytes));
        if (corner == Corner.TINY) {
            figures.put(corner.speedFigure(), Trial.rounded(cost.nanos() / 1e6));
            return figures;
        }
        figures.put(corner.speedFigure(), Math.round(events * 1e9 / cost.nanos()));
        cost.allocatedBytes().ifPresent(bytes -> figures.put(corner.memoryFigure(), Math.max(1, bytes / events)));
        return figures;
    }

    private void checkKnown(List<String> names) {
        List<String> known = Stream.concat(
                        features().stream().map(Feature::name),
                        Stream.of(Corner.values()).map(Corner::toString))
                .toList();
        if (!known.containsAll(names)) {
            throw new IllegalArgumentException("The features and corners are " + String.join(", ", known) + ".");
        }
    }

    private static <T> List<T> chosen(List<T> all, Function<T, String> name, List<String> names) {
        List<T> named =
                all.stream().filter(one -> names.contains(name.apply(one))).toList();
        return named.isEmpty() ? all : named;
    }
}
