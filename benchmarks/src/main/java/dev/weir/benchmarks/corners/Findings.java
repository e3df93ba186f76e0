package dev.weir.benchmarks.corners;

import dev.weir.benchmarks.trial.Trial;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The figures of a {@link CornersTrial}, as lines of a report. */
public final class Findings {
    private final Map<String, Map<String, Number>> byFeature = new TreeMap<>();

    private record Score(String feature, double value) {}

    public Findings(Map<String, ? extends Number> figures) {
        figures.forEach((name, figure) -> {
            String[] featureAndFigure = name.split("/", 2);
            byFeature
                    .computeIfAbsent(featureAndFigure[0], feature -> new TreeMap<>())
                    .put(featureAndFigure[1], figure);
        });
    }

    /** By name, a line for each feature, and then one that sums up each corner. */
    public Map<String, Map<String, ?>> lines() {
        Map<String, Map<String, ?>> lines = new LinkedHashMap<>(byFeature);
        for (Corner corner : Corner.values()) {
            Map<String, Object> summary = summary(corner);
            if (!summary.isEmpty()) {
                lines.put("summary-" + corner.toString().replace('_', '-'), summary);
            }
        }
        return lines;
    }

    private Map<String, Object> summary(Corner corner) {
        Comparator<Score> lowestFirst = Comparator.comparingDouble(Score::value);
        Map<String, Object> summary = new TreeMap<>();
        if (corner == Corner.TINY) {
            List<Score> times = new ArrayList<>();
            byFeature.forEach((feature, figures) -> {
                Number millis = figures.get(corner.speedFigure());
                if (millis != null) {
                    times.add(new Score(feature, millis.doubleValue()));
                }
            });
            sumUp("millis", times, lowestFirst.reversed(), summary);
        } else if (corner != Corner.PLAIN) {
            sumUp("rate", ratios(corner.speedFigure(), Corner.PLAIN.speedFigure()), lowestFirst, summary);
            sumUp("bytes", ratios(corner.memoryFigure(), Corner.PLAIN.memoryFigure()), lowestFirst.reversed(), summary);
        }
        return summary;
    }

    private List<Score> ratios(String figure, String plainFigure) {
        List<Score> ratios = new ArrayList<>();
        byFeature.forEach((feature, figures) -> {
            Number here = figures.get(figure);
            Number plain = figures.get(plainFigure);
            if (here != null && plain != null) {
                ratios.add(new Score(feature, here.doubleValue() / plain.doubleValue()));
            }
        });
        return ratios;
    }

    private static void sumUp(String what, List<Score> scores, Comparator<Score> worstFirst, Map<String, Object> into) {
        if (!scores.isEmpty()) {
            scores.sort(worstFirst);
            // Of two in the middle, this is the worse.
            into.put(
                    what + "_median",
                    Trial.rounded(scores.get((scores.size() - 1) / 2).value()));
            into.put(what + "_worst", Trial.rounded(scores.get(0).value()));
            into.put(what + "_worst_feature", scores.get(0).feature());
        }
    }
}
