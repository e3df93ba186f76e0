package dev.weir.core.upgrade;

import static java.util.Objects.requireNonNull;

import dev.weir.core.codec.Freezer;
import dev.weir.error.RecordException;
import dev.weir.error.WeirException;
import dev.weir.type.DataType;
import dev.weir.type.EnumType;
import dev.weir.type.ListType;
import dev.weir.type.MapType;
import dev.weir.type.NullableType;
import dev.weir.type.OptionalType;
import dev.weir.type.RecordType;
import dev.weir.type.SetType;
import dev.weir.type.UnionType;
import dev.weir.upgrade.Migration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Walks a stored type and the present one side by side, and builds the reading of the one as the other. */
final class Matching {
    final TypeRules rules;
    final Verdict verdict;

    Matching(TypeRules rules, Verdict verdict) {
        this.rules = rules;
        this.verdict = verdict;
    }

    Reading match(DataType<?> stored, DataType<?> current, Site site) {
        if (stored.schema().equals(current.schema())) {
            return Reading.of(current);
        }
        Optional<Migration<?, ?>> migration = rules.migration(stored, current);
        if (migration.isPresent()) {
            verdict.acceptLoss(site.name("type") + " is migrated from " + stored + " to " + current + ".");
            return migrating(migration.get());
        }
        return presentType(current) == null ? required(stored, current, site) : omissible(stored, current, site);
    }

    private Reading required(DataType<?> stored, DataType<?> current, Site site) {
        if (stored instanceof RecordType<?> was && current instanceof RecordType<?> now) {
            return new RecordMatching(this, was, now, site).reading();
        } else if (stored instanceof UnionType<?> was && current instanceof UnionType<?> now) {
            return union(was, now, site);
        } else if (stored instanceof EnumType<?> was && current instanceof EnumType<?> now) {
            return constants(was, now, site);
        } else if (stored instanceof ListType<?> was && current instanceof ListType<?> now) {
            return collection(match(was.element(), now.element(), site.element("[]")), ArrayList::new, now);
        } else if (stored instanceof SetType<?> was && current instanceof SetType<?> now) {
            return collection(match(was.element(), now.element(), site.element("[]")), LinkedHashSet::new, now);
        } else if (stored instanceof MapType<?, ?> was && current instanceof MapType<?, ?> now) {
            return map(
                    match(was.key(), now.key(), site.element("[key]")),
                    match(was.value(), now.value(), site.element("[value]")));
        }
        Function<Number, Object> widening = Widening.between(stored, current);
        String difference = site.name("type") + " was " + stored + " and is now " + current + ".";
        if (widening == null) {
            return verdict.refuse(difference, site.migration(rules, stored, current));
        }
        verdict.accept(difference);
        Reading narrow = Reading.of(stored);
        return in -> widening.apply((Number) requireNonNull(narrow.read(in)));
    }

    /** The present type is nullable or optional. */
    private Reading omissible(DataType<?> stored, DataType<?> current, Site site) {
        DataType<?> now = requireNonNull(presentType(current));
        // Where one more layer is put around an optional, an empty one stays empty.
        DataType<?> was = stored instanceof OptionalType && now instanceof OptionalType ? null : presentType(stored);
        if (was == null || stored.getClass() != current.getClass()) {
            verdict.accept(site.name("type") + " was " + stored + " and is now " + current + ".");
        }
        Reading present = match(was == null ? stored : was, now, site);
        Reading nullable = was == null ? present : in -> in.readBoolean() ? present.read(in) : null;
        return current instanceof OptionalType ? in -> Optional.ofNullable(nullable.read(in)) : nullable;
    }

    /** The type of a value that is there, or null if the type does not let it be absent. */
    static @Nullable DataType<?> presentType(DataType<?> type) {
        if (type instanceof NullableType<?> nullable) {
            return nullable.element();
        }
        return type instanceof OptionalType<?> optional ? optional.element() : null;
    }

    private Reading constants(EnumType<?> stored, EnumType<?> current, Site site) {
        compareNames("constant", stored.names(), current.names(), site, Remedies.migration(rules, stored, current));
        return in -> current.constants().get(current.indexOfName(stored.names().get(in.readVarInt())));
    }

    private Reading union(UnionType<?> stored, UnionType<?> current, Site site) {
        String remedy = "// If its class was renamed, put the old name on it with @VariantName. Otherwise:\n"
                + Remedies.migration(rules, stored, current);
        compareNames("variant", namesOf(stored), namesOf(current), site, remedy);
        List<Reading> variants = new ArrayList<>();
        for (RecordType<?> was : stored.variants()) {
            int index = current.indexOfName(was.name());
            variants.add(
                    index < 0 ? Reading.REFUSED : match(was, current.variants().get(index), site.part(was.name())));
        }
        return in -> variants.get(in.readVarInt()).read(in);
    }

    private static List<String> namesOf(UnionType<?> union) {
        return union.variants().stream().map(RecordType::name).toList();
    }

    private void compareNames(String part, List<String> stored, List<String> current, Site site, String remedy) {
        stored.stream()
                .filter(name -> !current.contains(name))
                .forEach(name -> verdict.refuse(site.name(part + " '" + name + "'") + " was removed.", remedy));
        current.stream()
                .filter(name -> !stored.contains(name))
                .forEach(name -> verdict.accept(site.name(part + " '" + name + "'") + " was added."));
        if (current.containsAll(stored)
                && !current.stream().filter(stored::contains).toList().equals(stored)) {
            verdict.accept(site.name(part + "s") + " are in a new order.");
        }
    }

    @SuppressWarnings("unchecked") // the collection is of the type's kind
    private static Reading collection(Reading element, Supplier<Collection<@Nullable Object>> empty, DataType<?> type) {
        Freezer<Object> freezer = (Freezer<Object>) Freezer.of(type);
        return in -> {
            Collection<@Nullable Object> elements = empty.get();
            for (int left = in.readVarInt(); left > 0; left--) {
                Object next = element.read(in);
                if (!elements.add(next)) {
                    throw new WeirException("Two members of a set both become " + next + ".");
                }
            }
            return freezer.freeze(elements);
        };
    }

    private static Reading map(Reading key, Reading value) {
        return in -> {
            Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
            for (int left = in.readVarInt(); left > 0; left--) {
                Object next = key.read(in);
                if (entries.containsKey(next)) {
                    throw new WeirException("Two keys of a map both become " + next + ".");
                }
                entries.put(next, value.read(in));
            }
            return Collections.unmodifiableMap(entries);
        };
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // read as the old type, of which null may be a value
    private static <A, B> Reading migrating(Migration<A, B> migration) {
        Reading old = Reading.of(migration.from());
        Freezer<B> freezer = Freezer.of(migration.to());
        return in -> {
            A value = (A) old.read(in);
            try {
                return freezer.freeze(migration.function().apply(value));
            } catch (Exception e) {
                throw new WeirException("The migration of " + value + " failed: " + RecordException.describe(e), e);
            }
        };
    }
}
