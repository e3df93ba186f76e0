package dev.weir.testkit.suite;

import dev.weir.window.Timing;
import dev.weir.window.WindowResult;
import dev.weir.window.Windows;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** One key's windows, as plainly as can be: each is a sum, none is forgotten, and all are looked at for each event. */
final class NaiveWindows {
    final List<WindowResult<Long>> results = new ArrayList<>();
    int rejected;

    private final Windows windows;
    private final long lateness;
    private final List<Span> spans = new ArrayList<>();
    private long watermark = Long.MIN_VALUE;

    private static final class Span {
        long start;
        long end;
        long sum;
        boolean reported;

        Span(long start, long end) {
            this.start = start;
            this.end = end;
        }
    }

    NaiveWindows(Windows windows) {
        this.windows = windows;
        this.lateness = windows.lateness().toMillis();
    }

    void advanceTo(long newWatermark) {
        spans.sort(Comparator.comparingLong(span -> span.end));
        for (Span span : spans) {
            if (watermark < span.end && span.end <= newWatermark) {
                report(span, span.reported ? Timing.LATE : Timing.ON_TIME);
            }
        }
        watermark = Math.max(watermark, newWatermark);
    }

    void add(long time, long amount) {
        List<Span> targets = windows.shape() instanceof Windows.Sessions sessions
                ? sessionOf(time, sessions.gap().toMillis())
                : windowsOf(time, (Windows.Sliding) windows.shape());
        rejected += targets.isEmpty() ? 1 : 0;
        for (Span span : targets) {
            span.sum += amount;
            if (span.end <= watermark) {
                report(span, Timing.LATE);
            } else if (windows.earlyPeriod().isPresent()) {
                report(span, Timing.EARLY);
            }
        }
    }

    private List<Span> windowsOf(long time, Windows.Sliding shape) {
        long size = shape.size().toMillis();
        List<Span> found = new ArrayList<>();
        for (long start = time - size + 1; start <= time; start++) {
            boolean aligned =
                    (start - windows.offset().toMillis()) % shape.slide().toMillis() == 0;
            if (aligned && start + size + lateness > watermark) {
                found.add(spanOf(start, start + size));
            }
        }
        return found;
    }

    private Span spanOf(long start, long end) {
        return spans.stream().filter(span -> span.end == end).findAny().orElseGet(() -> {
            spans.add(new Span(start, end));
            return spans.get(spans.size() - 1);
        });
    }

    private List<Span> sessionOf(long time, long gap) {
        List<Span> touched = spans.stream()
                .filter(span -> span.start < time + gap && time < span.end)
                .toList();
        boolean touchesExpired = touched.stream().anyMatch(span -> span.end + lateness <= watermark);
        boolean within = touched.stream().anyMatch(span -> span.start <= time);
        if (touchesExpired || (!within && time + gap + lateness <= watermark)) {
            return List.of();
        }
        Span joined = new Span(time, time + gap);
        for (Span span : touched) {
            joined.start = Math.min(joined.start, span.start);
            joined.end = Math.max(joined.end, span.end);
            joined.sum += span.sum;
            joined.reported |= span.reported;
        }
        spans.removeAll(touched);
        spans.add(joined);
        return List.of(joined);
    }

    private void report(Span span, Timing timing) {
        span.reported |= timing != Timing.EARLY;
        results.add(
                new WindowResult<>(Instant.ofEpochMilli(span.start), Instant.ofEpochMilli(span.end), span.sum, timing));
    }
}
