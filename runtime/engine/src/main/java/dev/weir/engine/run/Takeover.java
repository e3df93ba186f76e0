package dev.weir.engine.run;

import dev.weir.core.plan.Node;
import dev.weir.core.plan.Plan;
import dev.weir.core.plan.StateSpec;
import dev.weir.engine.catalog.Catalog;
import dev.weir.engine.catalog.TypedTable;
import dev.weir.engine.commit.Ledger;
import dev.weir.engine.commit.SinkNames;
import dev.weir.engine.commit.SystemTable;
import dev.weir.engine.host.Desk;
import dev.weir.engine.state.KeyGroups;
import dev.weir.engine.task.Replicas;
import dev.weir.store.Replay;
import dev.weir.store.StoredState;
import dev.weir.store.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** How a plan would take over a folder. Working that out opens nothing of the plan's, and changes nothing. */
public final class Takeover {
    private final Plan plan;
    private final Path folder;

    public Takeover(Plan plan, Path folder) {
        this.plan = plan;
        this.folder = folder;
    }

    public Catalog catalog(List<Table> stored, Replay log) {
        SystemTable<StageProgress> progress = StageProgress.newTable();
        SinkNames sinks = new SinkNames();
        SystemTable.loadAll(List.of(progress, sinks.table()), stored, log, folder);
        Catalog catalog = new Catalog(stored, log, progress.rows().keySet(), tables(), plan.upgrades());
        sinks.check(Engine.sinksOf(plan), plan.upgrades(), catalog);
        progress.rows().forEach((step, saved) -> refuseNewKeysInMidFinish(step, saved, catalog));
        return catalog;
    }

    /** Shows a folder as the plan declares it, and takes over the closing of {@code stored}. */
    StoredState view(StoredState stored) {
        try {
            Catalog catalog = catalog(stored.tables(), stored);
            catalog.requireFit(folder);
            return catalog.keepsAll() ? stored : stored.convertedTo(catalog.tables(), catalog);
        } catch (RuntimeException refusal) {
            stored.close();
            throw refusal;
        }
    }

    /** The calls at the end of input are noted by key group, and new keys would fall into other groups. */
    private static void refuseNewKeysInMidFinish(String step, StageProgress saved, Catalog catalog) {
        int visited = BitSet.valueOf(saved.visitedGroups()).cardinality();
        if (visited > 0 && visited < KeyGroups.COUNT && catalog.changesKeysOf(step)) {
            catalog.refuse(
                    "The keys of step '" + step + "' have changed while its calls at the end of input are half made.",
                    "// Let the run finish with the keys as they were.");
        }
    }

    /** All the tables that the plan's folder has. */
    public List<TypedTable> tables() {
        List<TypedTable> tables = new ArrayList<>(Ledger.ownTables());
        tables.add(StageProgress.newTable().typed());
        Desk.newTablesOf(plan).forEach(table -> tables.add(table.typed()));
        for (Node node : plan.nodes()) {
            if (node instanceof Node.Read read) {
                tables.add(Feeds.newTableOf(read).typed());
            } else if (node instanceof Node.Keyed keyed) {
                for (StateSpec state : keyed.states()) {
                    boolean isShared = state.kind() == StateSpec.Kind.BROADCAST;
                    tables.add(TypedTable.of(keyed.name(), state, isShared ? Replicas.KEY_TYPE : keyed.keyType()));
                }
            }
        }
        return tables;
    }
}
