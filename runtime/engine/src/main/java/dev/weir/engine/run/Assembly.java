package dev.weir.engine.run;

import static java.util.Objects.requireNonNull;

import dev.weir.core.operator.Time;
import dev.weir.core.plan.Mirror;
import dev.weir.core.plan.Node;
import dev.weir.core.plan.StateSpec;
import dev.weir.core.run.Functions;
import dev.weir.core.source.Feed;
import dev.weir.core.source.Scout;
import dev.weir.core.stage.Channel;
import dev.weir.core.stage.Stage;
import dev.weir.engine.catalog.Catalog;
import dev.weir.engine.commit.Blocks;
import dev.weir.engine.commit.Owner;
import dev.weir.engine.commit.SystemTable;
import dev.weir.engine.state.CommitScope;
import dev.weir.engine.state.Shard;
import dev.weir.engine.state.TableLoader;
import dev.weir.engine.task.Holdings;
import dev.weir.engine.task.KeyedTask;
import dev.weir.engine.task.ParseTask;
import dev.weir.engine.task.Replicas;
import dev.weir.engine.task.Setting;
import dev.weir.store.Block;
import dev.weir.store.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Makes a run's tasks and brings them to where the last commit left off. */
final class Assembly {
    private final Setting setting;
    private final int workers;
    private final Feeds feeds;
    private final List<SystemTable<?>> hostTables;
    private final SystemTable<StageProgress> progress = StageProgress.newTable();

    /** For each keyed stage, by its index, a task per worker. */
    private final Map<Integer, List<KeyedTask>> keyedTasks = new LinkedHashMap<>();

    Assembly(Setting setting, int workers, Feeds feeds, List<SystemTable<?>> hostTables) {
        this.hostTables = hostTables;
        this.setting = setting;
        this.workers = workers;
        this.feeds = feeds;
        for (Stage stage : stages()) {
            if (stage.head() instanceof Node.Keyed) {
                keyedTasks.put(
                        stage.index(),
                        IntStream.range(0, workers)
                                .mapToObj(worker -> new KeyedTask(
                                        setting,
                                        stage,
                                        worker,
                                        earlier -> requireNonNull(keyedTasks.get(earlier))
                                                .get(worker)))
                                .toList());
            }
        }
    }

    SystemTable<StageProgress> progress() {
        return progress;
    }

    /** Every table of the pipeline, with what loads its blocks. */
    Map<Table, Consumer<Block>> loaders() {
        Map<Table, Consumer<Block>> loaders = new LinkedHashMap<>();
        loaders.put(progress.table(), progress::load);
        hostTables.forEach(table -> loaders.put(table.table(), table::load));
        feeds.tables().forEach(table -> loaders.put(table.table(), table::load));
        keyedTasks.forEach((index, tasks) -> {
            Node.Keyed node = (Node.Keyed) stages().get(index).head();
            for (StateSpec state : node.states()) {
                List<Shard> shards = tasks.stream()
                        .map(task -> task.holdings().shardOf(state))
                        .toList();
                if (state.kind() == StateSpec.Kind.BROADCAST) {
                    loaders.put(
                            Catalog.tableOf(state, Replicas.KEY_TYPE),
                            TableLoader.intoEach(state, Replicas.KEY_TYPE, shards));
                } else {
                    loaders.put(
                            Catalog.tableOf(state, node.keyType()),
                            new TableLoader(state, node.keyType(), shards, this::relieve)::load);
                }
            }
        });
        return loaders;
    }

    private void relieve() {
        keyedTasks.values().forEach(tasks -> tasks.forEach(task -> task.quota().relieveRestoring()));
    }

    /** Once the tables are loaded: restores time, and opens the functions and then the sources. */
    void resume(Functions functions, Predicate<String> wasStored) {
        long[] watermarks = stages().stream()
                .mapToLong(stage -> progressOf(stage).watermark())
                .toArray();
        for (Node node : setting.topology().plan().nodes()) {
            node.functions().forEach(function -> functions.open(node.name(), function));
        }
        keyedTasks.forEach((index, tasks) -> {
            Stage stage = stages().get(index);
            StageProgress saved = progressOf(stage);
            refuseInputAfterEnd(stage, saved, watermarks);
            for (KeyedTask task : tasks) {
                task.resume(saved.inputWatermark(), watermarks, BitSet.valueOf(saved.visitedGroups()));
                task.functions().forEach(function -> functions.open(stage.name(), function));
                functions.open(stage.name(), task.operator());
            }
        });
        refuseLateMirrors(wasStored);
        for (Feed feed : feeds.all()) {
            Stage stage = stages().get(feeds.stageOf(feed));
            if (feeds.retrial() != null) {
                feed.hold(feeds.tableOf(feed).rows(), watermarks[stage.index()]);
                continue;
            }
            feed.open(
                    feeds.tableOf(feed).rows(), watermarks[stage.index()], scoutOf(setting, stage), setting.outages());
        }
        if (progress.rows().values().stream().anyMatch(StageProgress::cutShort)) {
            feeds.abandon();
        }
    }

    /** Static, since a feed outlives its run and must not keep the tasks in memory. */
    private static Scout scoutOf(Setting setting, Stage stage) {
        return new Scout((piece, stamps) -> ParseTask.findTimestamps(setting, stage, piece, stamps));
    }

    /** Refuses a new table that would follow another without having seen its rows. */
    private void refuseLateMirrors(Predicate<String> wasStored) {
        for (Mirror mirror : Mirror.allIn(setting.topology().plan())) {
            if (!wasStored.test(mirror.table()) && hasRows(mirror.source())) {
                throw mirror.tooLate();
            }
        }
    }

    private boolean hasRows(String table) {
        String step = requireNonNull(Owner.allOf(setting.topology().plan()).get(table))
                .step();
        return keyedTasks.entrySet().stream()
                .filter(tasks -> stages().get(tasks.getKey()).name().equals(step))
                .flatMap(tasks -> tasks.getValue().stream())
                .anyMatch(task -> task.holdings().hasRowsIn(table));
    }

    /** The keyed steps whose input has ended, and whose results depend on that: windows, sorting, final values. */
    Set<String> closedSteps() {
        Set<String> closed = new HashSet<>();
        keyedTasks.forEach((index, tasks) -> {
            Stage stage = stages().get(index);
            boolean waitsForTime = ((Node.Keyed) stage.head())
                    .states().stream()
                            .anyMatch(state -> state.kind() == StateSpec.Kind.EVENT_TIMER
                                    && StateSpec.expiring(state.table()).isEmpty());
            if (progressOf(stage).inputWatermark() == Time.END
                    && (waitsForTime || tasks.get(0).hasLastCalls())) {
                closed.add(stage.name());
            }
        });
        return closed;
    }

    private void refuseInputAfterEnd(Stage stage, StageProgress saved, long[] watermarks) {
        for (Channel input : stage.inputs()) {
            // A step on a loop can have more to do after it has passed the end on.
            if (saved.inputWatermark() == Time.END
                    && watermarks[input.from()] != Time.END
                    && !setting.topology().isOnLoop(stages().get(input.from()))) {
                throw stage.inputAfterEnd(stages().get(input.from()));
            }
        }
    }

    /** All rows of all tables, before any wave has run. */
    Iterator<Block> image() {
        List<Block> blocks = new ArrayList<>();
        progress.commit(CommitScope.EVERYTHING, blocks::add);
        hostTables.forEach(table -> table.commit(CommitScope.EVERYTHING, blocks::add));
        feeds.all().forEach(feed -> feeds.commit(feed, CommitScope.EVERYTHING, blocks::add));
        List<Holdings> holdings = keyedTasks.values().stream()
                .flatMap(List::stream)
                .map(KeyedTask::holdings)
                .toList();
        holdings.forEach(each -> each.commit(CommitScope.EVERYTHING, blocks::add));
        return new Blocks(blocks, holdings.stream().map(Holdings::spilledImage).toList());
    }

    List<Worker> workers(Conductor conductor, Waves waves) {
        return IntStream.range(0, workers)
                .mapToObj(worker -> {
                    ParseTask[] parsers = stages().stream()
                            .map(stage -> stage.head() instanceof Node.Read ? new ParseTask(setting, stage) : null)
                            .toArray(ParseTask[]::new);
                    List<KeyedTask> keyed = keyedTasks.values().stream()
                            .map(tasks -> tasks.get(worker))
                            .toList();
                    return new Worker(conductor, waves, parsers, keyed);
                })
                .toList();
    }

    private StageProgress progressOf(Stage stage) {
        return progress.rows().getOrDefault(stage.name(), StageProgress.START);
    }

    private List<Stage> stages() {
        return setting.topology().stages();
    }
}
