package dev.weir.core.upgrade;

import dev.weir.type.Field;
import dev.weir.type.RecordType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Matches the fields of a stored record with those of the present one, by name. */
final class RecordMatching {
    private final Matching matching;
    private final Verdict verdict;
    private final RecordType<?> stored;
    private final RecordType<?> current;
    private final Site site;

    /** What each stored field is now called, or null if it is dropped. */
    private final List<@Nullable String> names;

    private final List<Field> added;

    RecordMatching(Matching matching, RecordType<?> stored, RecordType<?> current, Site site) {
        this.matching = matching;
        this.verdict = matching.verdict;
        this.stored = stored;
        this.current = current;
        this.site = site.within(stored, current);
        this.names = matching.rules.presentNames(stored, current);
        this.added = current.fields().stream()
                .filter(field -> !names.contains(field.name()))
                .toList();
    }

    Reading reading() {
        int[] targets = names.stream()
                .mapToInt(name -> name == null ? -1 : current.indexOf(name))
                .toArray();
        List<Reading> readings = new ArrayList<>();
        for (int i = 0; i < targets.length; i++) {
            Field was = stored.fields().get(i);
            readings.add(
                    targets[i] < 0
                            ? lost(was, names.get(i))
                            : kept(was, current.fields().get(targets[i])));
        }
        noteOrder(Arrays.stream(targets).filter(target -> target >= 0).toArray());
        @Nullable Object[] defaults = new Object[current.fields().size()];
        added.forEach(field -> defaults[current.indexOf(field.name())] = defaultOf(field));
        return in -> {
            @Nullable Object[] values = defaults.clone();
            for (int i = 0; i < targets.length; i++) {
                Object value = readings.get(i).read(in);
                if (targets[i] >= 0) {
                    values[targets[i]] = value;
                }
            }
            return current.create(values);
        };
    }

    private Reading kept(Field was, Field now) {
        if (!was.name().equals(now.name())) {
            verdict.acceptRename(describe(was) + " is renamed to '" + now.name() + "'.");
        }
        return matching.match(was.type(), now.type(), site.part(now.name()));
    }

    private Reading lost(Field was, @Nullable String name) {
        if (name != null) {
            return verdict.refuse(describe(was) + " was removed.", Remedies.lostField(current, name, successorOf(was)));
        }
        verdict.acceptLoss(describe(was) + " is dropped.");
        return Reading.of(was.type());
    }

    /** The added field that is most likely the same one under a new name. */
    private Optional<String> successorOf(Field was) {
        return added.stream()
                .filter(field -> field.type().schema().equals(was.type().schema()))
                .findFirst()
                .or(() -> added.stream().findFirst())
                .map(Field::name);
    }

    private void noteOrder(int[] targets) {
        if (!Arrays.equals(targets, Arrays.stream(targets).sorted().toArray())) {
            verdict.accept(site.name("fields") + " are in a new order.");
        }
    }

    private @Nullable Object defaultOf(Field field) {
        String text = Defaults.stated(current, field);
        if (text == null && Matching.presentType(field.type()) == null) {
            verdict.refuse(
                    describe(field) + " was added, and has no default.",
                    Remedies.addedField(field) + site.migration(matching.rules, stored, current));
            return null;
        }
        try {
            Object value = Defaults.parse(text, field.type());
            verdict.accept(
                    describe(field) + " was added, and starts " + (text == null ? "empty." : "as " + text + "."));
            return value;
        } catch (RuntimeException malformed) {
            verdict.refuse(
                    describe(field) + " has the default \"" + text + "\", which is no " + field.type() + ".",
                    Remedies.addedField(field) + site.migration(matching.rules, stored, current));
            return null;
        }
    }

    private String describe(Field field) {
        return site.name("field '" + field.name() + "'");
    }
}
