package dev.weir.cli;

import dev.weir.error.RecordException;
import dev.weir.error.WeirException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Puts a failure into words. The only frames shown are the user's, unless the fault is Weir's own. */
final class Failures {
    private static final int MAX_FRAMES = 12;
    private static final int MAX_CAUSES = 8;

    private Failures() {}

    /** Further lines of the message are indented, so that a line break in the input cannot pose as a new message. */
    static String headline(Throwable failure) {
        return "weir: " + describe(failure);
    }

    static String describe(Throwable failure) {
        return RecordException.describe(failure).replace("\n", "\n  ");
    }

    static String explain(Throwable failure) {
        List<Throwable> chain = chainOf(failure);
        boolean inUserCode = chain.stream().anyMatch(link -> !userFrames(link).isEmpty());
        boolean foreseen = failure instanceof WeirException
                || failure instanceof IOException
                || failure instanceof OutOfMemoryError;
        StringBuilder text = new StringBuilder(headline(failure));
        if (inUserCode || !foreseen) {
            appendTraces(text, chain, inUserCode);
        }
        if (chain.stream().anyMatch(OutOfMemoryError.class::isInstance)) {
            text.append("\nThe heap is limited to ")
                    .append(Runtime.getRuntime().maxMemory() >> 20)
                    .append(" MiB. WEIR_JAVA_OPTS=-Xmx<size> sets the limit.");
        } else if (chain.stream().anyMatch(NoClassDefFoundError.class::isInstance)) {
            text.append("\nIf that class belongs to a library, name its jar with --classpath.");
        } else if (failure instanceof RecordException && failure.getCause() instanceof Exception) {
            text.append("\nMend the record or the code and run again, or skip such records with --on-error set-aside.");
        }
        return text.toString();
    }

    private static void appendTraces(StringBuilder text, List<Throwable> chain, boolean onlyUserFrames) {
        List<StackTraceElement> shown = new ArrayList<>();
        for (Throwable link : chain) {
            String description = describe(link);
            if (text.indexOf(description) < 0) {
                text.append("\n  caused by ").append(description);
            }
            List<StackTraceElement> frames = (onlyUserFrames ? userFrames(link) : List.of(link.getStackTrace()))
                    .stream()
                            .filter(frame -> !shown.contains(frame))
                            .limit(MAX_FRAMES)
                            .toList();
            frames.forEach(frame -> text.append("\n    at ").append(place(frame)));
            shown.addAll(frames);
        }
    }

    private static List<Throwable> chainOf(Throwable failure) {
        List<Throwable> chain = new ArrayList<>();
        for (Throwable link = failure; link != null && chain.size() < MAX_CAUSES; link = link.getCause()) {
            chain.add(link);
        }
        return chain;
    }

    private static List<StackTraceElement> userFrames(Throwable failure) {
        return Arrays.stream(failure.getStackTrace()).filter(UserClasses::owns).toList();
    }

    /** The frame's usual text, less the class loader's name. */
    private static StackTraceElement place(StackTraceElement frame) {
        return new StackTraceElement(
                frame.getClassName(), frame.getMethodName(), frame.getFileName(), frame.getLineNumber());
    }
}
