package dev.weir.engine.catalog;

import dev.weir.core.plan.StateSpec;
import dev.weir.core.plan.StoredName;
import dev.weir.core.upgrade.Obstacle;
import dev.weir.core.upgrade.UpgradeRules;
import dev.weir.engine.catalog.Finding.Fate;
import dev.weir.error.WeirException;
import dev.weir.store.Block;
import dev.weir.store.Replay;
import dev.weir.store.Share;
import dev.weir.store.Table;
import dev.weir.type.DataType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** What becomes of each table in a folder under a pipeline. Making it changes nothing, and calls no migration. */
public final class Catalog implements Replay {
    /** Followed by a source's name, the table of its splits. */
    public static final String SOURCE_PREFIX = StoredName.SOURCE_PREFIX;

    /** Followed by an input's name, the table of the ids that it has seen. */
    public static final String IDS_PREFIX = StoredName.IDS_PREFIX;

    /** The table with a row for each source and keyed step. */
    public static final String STEPS = "weir_steps";

    private final Replay log;
    private final UpgradeRules rules;
    private final Map<String, TypedTable> declared = new LinkedHashMap<>();
    private final Names names;
    private final boolean movesStages;

    /** By present name. */
    private final Map<String, Transcoding> transcodings = new HashMap<>();

    private final Map<String, Finding> findings = new TreeMap<>();

    /** The differences that each remedy would settle. */
    private final Map<String, List<String>> problems = new LinkedHashMap<>();

    /** @param stages the stored keys of {@link #STEPS} */
    public Catalog(
            List<Table> stored, Replay log, Collection<String> stages, List<TypedTable> tables, UpgradeRules rules) {
        this.log = log;
        this.rules = rules;
        for (TypedTable table : tables) {
            declared.put(table.name(), table);
            note(table.name(), Fate.NEW, List.of());
        }
        this.names = new Names(stored, stages, declared, rules.names());
        this.movesStages = !stages.stream().allMatch(stage -> stage.equals(names.ofStage(stage)));
        stored.forEach(this::fit);
    }

    public static Table tableOf(StateSpec state, DataType<?> keyType) {
        return new Table(
                state.table(),
                Table.Kind.valueOf(state.kind().name()),
                keyType.schema(),
                Optional.ofNullable(state.subKeyType()).map(DataType::schema),
                state.valueType().schema(),
                state.valueColumn());
    }

    private void fit(Table stored) {
        StoredName name = names.ofTable(stored.name());
        TypedTable target = name == null ? null : declared.get(name.table());
        if (name != null && target != null) {
            fit(new Transcoding(stored, target, name, rules, scopeOf(name, target)));
        } else if (name == null || StateSpec.isUpkeep(stored.name())) {
            note(stored.name(), Fate.DROPPED, List.of());
        } else {
            note(stored.name(), Fate.REFUSED, List.of("The pipeline no longer declares it."));
            refuse(name.describe() + " is stored, but the pipeline no longer declares it.", names.remedyFor(name));
        }
    }

    private void fit(Transcoding table) {
        transcodings.put(table.target.name(), table);
        if (table.obstacles.isEmpty()) {
            note(table.target.name(), table.changes.isEmpty() ? Fate.KEPT : Fate.UPGRADED, table.changes);
            return;
        }
        List<String> differences = new ArrayList<>();
        for (Obstacle obstacle : table.obstacles) {
            differences.add(Transcoding.capitalized(obstacle.difference()));
            refuse(table.name.describe() + " has changed: " + obstacle.difference(), obstacle.remedy());
        }
        note(table.target.name(), Fate.REFUSED, differences);
    }

    /** A step with a table of its own name, such as a window, has the same type in several; one migration serves all. */
    private List<String> scopeOf(StoredName name, TypedTable target) {
        return declared.containsKey(target.step())
                ? List.of(target.step(), name.owner())
                : List.of(name.owner(), target.step());
    }

    private void note(String table, Fate fate, List<String> details) {
        findings.put(table, new Finding(table, fate, List.copyOf(details)));
    }

    /** Adds a reason not to go on. */
    public void refuse(String difference, String remedy) {
        problems.computeIfAbsent(remedy, first -> new ArrayList<>()).add(difference);
    }

    /** In order of name. */
    public List<Finding> findings() {
        return List.copyOf(findings.values());
    }

    /** The tables as declared. */
    public List<Table> tables() {
        return declared.values().stream().map(TypedTable::table).toList();
    }

    /** Whether the log can go on as it is, without a new image. */
    public boolean keepsAll() {
        return !movesStages && findings.values().stream().allMatch(finding -> finding.fate() == Fate.KEPT);
    }

    /** Whether a declared table gets the rows of a stored one. */
    public boolean takesOver(String table) {
        return transcodings.containsKey(table);
    }

    public boolean upgrades(String table) {
        Finding finding = findings.get(table);
        return finding != null && finding.fate() == Fate.UPGRADED;
    }

    /** Whether the keys of the step that is stored under this name get new bytes, and so perhaps new hashes. */
    public boolean changesKeysOf(String storedStep) {
        return transcodings.values().stream()
                .anyMatch(table -> table.target.step().equals(names.ofStage(storedStep))
                        && !table.key.transcoder().isIdentity());
    }

    /** Refuses to go on where that would lose or misread what is stored. */
    public void requireFit(Path folder) {
        if (problems.isEmpty()) {
            return;
        }
        StringBuilder text = new StringBuilder("The state in " + folder + " does not fit this pipeline.\n");
        problems.forEach((remedy, differences) -> text.append('\n')
                .append(String.join("\n", differences).indent(2))
                .append(remedy.indent(6)));
        throw new WeirException(text + "\nNothing was changed. Add a remedy for each to define, declare it as it was,"
                + " or discard all state with --fresh.");
    }

    /**
     * Replays the log with the tables' present names and types. The catalog must fit.
     *
     * @throws WeirException naming the key, if a migration fails or keys collide
     */
    @Override
    public void replay(Predicate<String> tables, Consumer<Block> blocks) {
        List<Transcoding> changed = new ArrayList<>();
        Set<String> unchanged = new HashSet<>();
        Set<String> sifted = new HashSet<>();
        Map<String, MultimapPlaces> multimaps = new HashMap<>();
        // In order of declaration, in which a state comes before the tables that serve it.
        for (String name : declared.keySet()) {
            Transcoding table = transcodings.get(name);
            if (table != null && tables.test(name)) {
                List<RowEdit> edits = editsOf(table, any -> row -> true, multimaps);
                if (table.needsLiveRows(edits)) {
                    sifted.add(table.stored.name());
                }
                if (edits.isEmpty() && table.changes.isEmpty()) {
                    unchanged.add(name);
                } else {
                    changed.add(table);
                }
            }
        }
        if (!changed.isEmpty()) {
            convert(changed, sifted, blocks);
        }
        log.replay(unchanged::contains, blocks);
    }

    /** @param sifted the stored tables whose keys must be held, which is done a share at a time, in an eighth of the heap */
    private void convert(List<Transcoding> tables, Set<String> sifted, Consumer<Block> blocks) {
        long budgetBytes = Runtime.getRuntime().maxMemory() / 8;
        List<Share> shares = sharesOf(sifted, budgetBytes);
        Map<String, KeyClaims> byStep = new HashMap<>();
        Function<Transcoding, RowEdit> keyCheck =
                table -> byStep.computeIfAbsent(table.target.step(), step -> new KeyClaims(table, shares.size() > 1));
        try {
            for (Share share : shares) {
                Map<String, MultimapPlaces> multimaps = new HashMap<>();
                tables.forEach(table -> table.replay(log, share, editsOf(table, keyCheck, multimaps), blocks));
            }
            byStep.values().forEach(claims -> claims.settle(budgetBytes));
        } finally {
            byStep.values().forEach(KeyClaims::close);
        }
    }

    private List<Share> sharesOf(Set<String> tables, long budgetBytes) {
        LongAdder rows = new LongAdder();
        LongAdder keyBytes = new LongAdder();
        log.replay(tables::contains, block -> {
            rows.add(block.rows());
            keyBytes.add((long) block.keys().length + block.subKeys().length);
        });
        return Share.within(budgetBytes, rows.sum(), keyBytes.sum());
    }

    private List<RowEdit> editsOf(
            Transcoding table, Function<Transcoding, RowEdit> keyCheck, Map<String, MultimapPlaces> multimaps) {
        List<RowEdit> edits = new ArrayList<>();
        if (!table.key.transcoder().isLossless()) {
            edits.add(keyCheck.apply(table));
        }
        MultimapPlaces served = multimaps.get(table.name.owner());
        if (served != null) {
            edits.add(served.follow(table.stored.kind()));
        } else if (MultimapPlaces.areNeededFor(table)) {
            edits.add(multimaps.computeIfAbsent(table.name.owner(), name -> new MultimapPlaces(table))::refile);
        } else if (table.subKey != null && !table.subKey.transcoder().isLossless()) {
            edits.add(Collisions.ofSubKeys(table));
        }
        if (movesStages && table.target.name().equals(STEPS)) {
            edits.add(this::renameStage);
        }
        return edits;
    }

    private boolean renameStage(RowEdit.Row row) {
        String name = names.ofStage((String) row.storedKey);
        if (name != null) {
            row.key = name;
        }
        return name != null;
    }
}
