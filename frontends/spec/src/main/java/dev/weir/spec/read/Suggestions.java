package dev.weir.spec.read;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Says what a name that is not known may have been meant to be. */
public final class Suggestions {
    private static final int LONGEST_NAME = 100;

    private Suggestions() {}

    /** A sentence that offers the nearest of the known names, or else all of them. */
    public static String insteadOf(String wrong, Collection<String> known) {
        if (known.isEmpty()) {
            return "There is none to choose from.";
        }
        return nearest(wrong, known)
                .map(name -> "Did you mean '" + name + "'?")
                .orElseGet(() -> "Use one of: " + String.join(", ", known) + ".");
    }

    /** The known name that is nearest, if it is near enough to have been mistyped. Of two as near, one that starts alike. */
    public static Optional<String> nearest(String wrong, Collection<String> known) {
        return known.stream()
                .filter(name -> Math.max(wrong.length(), name.length()) <= LONGEST_NAME)
                .filter(name -> distance(wrong, name) <= Math.max(1, name.length() / 3))
                .min(Comparator.<String>comparingInt(name -> distance(wrong, name))
                        .thenComparing(name -> !name.regionMatches(0, wrong, 0, 1)));
    }

    /** How many letters must be added, removed, changed or swapped with a neighbour. */
    private static int distance(String first, String second) {
        char[] a = first.toLowerCase(Locale.ROOT).toCharArray();
        char[] b = second.toLowerCase(Locale.ROOT).toCharArray();
        int[][] edits = new int[a.length + 1][b.length + 1];
        for (int i = 0; i <= a.length; i++) {
            for (int j = 0; j <= b.length; j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int changed = edits[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
                edits[i][j] = Math.min(changed, 1 + Math.min(edits[i - 1][j], edits[i][j - 1]));
                if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[a.length][b.length];
    }
}
