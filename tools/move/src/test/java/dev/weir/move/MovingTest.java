package dev.weir.move;

import static org.apache.flink.core.fs.Path.fromLocalFile;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.connector.Extent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.JobID;
import org.apache.flink.util.FileUtils;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A run that moves gives what one that stays gives. */
@Timeout(180)
class MovingTest {
    private static final int FIRST_STOP = 420;
    private static final int SECOND_STOP = 660;
    private static final Map<String, String> ON_REQUEST =
            Map.of("execution.checkpointing.interval", "1h", "execution.checkpointing.incremental", "true");

    private static List<String> wholeOutput = List.of();
    private static Map<String, String> wholeTables = Map.of();
    private static Map<String, String> tablesAtSecondStop = Map.of();

    @TempDir
    Path home;

    private Market market;
    private Path savepoint;
    private Path back;

    enum Exit {
        STOP,
        HEAP_CHECKPOINT,
        ROCKSDB_CHECKPOINT
    }

    @BeforeAll
    static void runWithoutMoving(@TempDir Path folder) throws Exception {
        Market whole = new Market(folder.resolve("whole")).sell(0, Market.SALES);
        whole.runEmbedded(whole.state(), Extent.TO_END);
        wholeOutput = whole.output();
        wholeTables = Tables.of(whole.state());
        Market part = new Market(folder.resolve("part")).sell(0, SECOND_STOP);
        part.runEmbedded(part.state(), Extent.UNTIL_CAUGHT_UP);
        tablesAtSecondStop = Tables.of(part.state());
    }

    @BeforeEach
    void name() {
        market = new Market(home);
        savepoint = home.resolve("savepoint");
        back = home.resolve("back");
    }

    private void runFirstPartAndLeave() throws Exception {
        market.sell(0, FIRST_STOP).runEmbedded(market.state(), Extent.UNTIL_CAUGHT_UP);
        Savepoints.fromFolder(market.state(), savepoint, Jobs.KEY_GROUPS);
    }

    private void sellAndAwait(JobID job, int from, int to) throws Exception {
        market.sell(from, to);
        Jobs.await(job, () -> Market.LAST_READ.get() == to - 1);
    }

    /** The sales wait until the end of the side input is in a checkpoint, so those are taken until the first is read. */
    private JobID follow(boolean rocksDb, @Nullable Path origin, int firstSale) throws Exception {
        market.sell(firstSale, firstSale + 1);
        Market.LAST_READ.set(-1);
        JobID job = Jobs.submit(market, Extent.FOLLOW, rocksDb, ON_REQUEST, origin);
        Jobs.await(job, () -> true);
        while (Market.LAST_READ.get() != firstSale) {
            Jobs.checkpoint(job);
        }
        return job;
    }

    private void assertFinishesEmbedded(int sold) throws Exception {
        market.sell(sold, Market.SALES).runEmbedded(back, Extent.TO_END);
        assertThat(market.output()).isEqualTo(wholeOutput);
        assertThat(Tables.of(back)).isEqualTo(wholeTables);
    }

    @Test
    void halfEmbeddedAndTheRestOnFlinkEqualsOneRunAndTheFolderCannotDeliverAgain() throws Exception {
        runFirstPartAndLeave();
        Path elsewhere = Files.move(savepoint, home.resolve("elsewhere"));
        market.sell(FIRST_STOP, Market.SALES);

        Jobs.runToEnd(market, false, elsewhere);

        assertThat(market.output()).isEqualTo(wholeOutput);
        assertThatThrownBy(() -> market.runEmbedded(market.state(), Extent.TO_END))
                .hasMessageContaining("has been added to");
        assertThat(market.output()).isEqualTo(wholeOutput);
    }

    @Test
    void aSavepointCannotDeliverOnceItsFolderHasGoneOn() throws Exception {
        runFirstPartAndLeave();
        market.sell(FIRST_STOP, Market.SALES).runEmbedded(market.state(), Extent.TO_END);

        assertThatThrownBy(() -> Jobs.runToEnd(market, false, savepoint)).hasMessageContaining("has been added to");
        assertThat(market.output()).isEqualTo(wholeOutput);
    }

    @Test
    void thereAndBackGivesEqualTablesAndChangesNeitherSource() throws Exception {
        market.sell(0, FIRST_STOP).runEmbedded(market.state(), Extent.UNTIL_CAUGHT_UP);
        Map<Path, Integer> folderBefore = Tables.filesIn(market.state());

        Savepoints.fromFolder(market.state(), savepoint);
        Map<Path, Integer> savepointBefore = Tables.filesIn(savepoint);
        Savepoints.toFolder(savepoint, back);

        assertThat(Tables.filesIn(market.state())).isEqualTo(folderBefore);
        assertThat(Tables.filesIn(savepoint)).isEqualTo(savepointBefore);
        assertThat(Tables.of(back))
                .isEqualTo(Tables.of(market.state()))
                .extractingByKeys(
                        "baskets_every",
                        "baskets_review",
                        "baskets_reminder",
                        "baskets_side_names",
                        "pairs_left",
                        "per_parity",
                        "weir_rejected")
                .doesNotContain("");
        assertFinishesEmbedded(FIRST_STOP);
    }

    @ParameterizedTest
    @EnumSource
    void aRunGoesToFlinkAndComesBack(Exit exit) throws Exception {
        runFirstPartAndLeave();
        JobID job = follow(exit == Exit.ROCKSDB_CHECKPOINT, savepoint, FIRST_STOP);
        sellAndAwait(job, FIRST_STOP + 1, SECOND_STOP);
        Path left = exit == Exit.STOP ? Jobs.stop(job, home, false) : Jobs.checkpoint(job);
        if (exit != Exit.STOP) {
            Jobs.cancel(job);
        }

        Savepoints.toFolder(left, back);

        assertThat(Tables.of(back)).isEqualTo(tablesAtSecondStop);
        assertFinishesEmbedded(SECOND_STOP);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everythingIsRenamedOnFlinkAndTheRulesMayStay(boolean rocksDb) throws Exception {
        runFirstPartAndLeave();
        market = market.renamed();
        JobID job = follow(rocksDb, savepoint, FIRST_STOP);
        sellAndAwait(job, FIRST_STOP + 1, SECOND_STOP);
        Path left = Jobs.stop(job, home, false);

        Jobs.runToEnd(market.sell(SECOND_STOP, Market.SALES), rocksDb, left);

        assertThat(market.output()).isEqualTo(wholeOutput);
    }

    /** Flink tells no sink of a savepoint that leaves the job running, so each one adds to what is owed. */
    @Test
    void severalOwedDeliveriesSurviveBothWays() throws Exception {
        JobID job = follow(false, null, 0);
        sellAndAwait(job, 1, FIRST_STOP);
        Jobs.savepoint(job, home);
        sellAndAwait(job, FIRST_STOP, SECOND_STOP);
        Path owing = Jobs.savepoint(job, home);
        Jobs.cancel(job);
        assertThat(market.output()).doesNotContain("sold 101");

        Savepoints.toFolder(owing, market.state());
        Savepoints.fromFolder(market.state(), savepoint, Jobs.KEY_GROUPS);
        Savepoints.toFolder(savepoint, back);

        assertFinishesEmbedded(SECOND_STOP);
    }

    /** A job left the fixture after 110 sales. Every release must go on from it, so it is never made again. */
    @Test
    void aSavepointOfFormat1GoesOnOnEitherRunner() throws Exception {
        Path fixture = Path.of("src/test/fixtures/savepoint-1").toAbsolutePath();
        market = new Market(home.resolve("embedded"));
        Market onHeap = new Market(home.resolve("on-heap"));
        Market inRocksDb = new Market(home.resolve("in-rocksdb"));
        for (Market copy : List.of(market, onHeap, inRocksDb)) {
            FileUtils.copy(
                    fromLocalFile(fixture.toFile()), fromLocalFile(copy.home().toFile()), false);
        }

        Savepoints.toFolder(market.home().resolve("savepoint"), back);
        market.sell(110, Market.SALES).runEmbedded(back, Extent.TO_END);
        assertThat(market.output()).isEqualTo(wholeOutput);
        assertThat(asOfFixture(Tables.of(back))).isEqualTo(asOfFixture(wholeTables));

        assertFixtureFinishesOnFlink(onHeap, false);
        assertFixtureFinishesOnFlink(inRocksDb, true);
    }

    private static void assertFixtureFinishesOnFlink(Market copy, boolean rocksDb) throws Exception {
        Jobs.runToEnd(copy.sell(110, Market.SALES), rocksDb, copy.home().resolve("savepoint"));
        assertThat(copy.output()).isEqualTo(wholeOutput);
    }

    /** The fixture names a step by the line that it had, and its decimal keys have lost their trailing zeros. */
    private static String asOfFixture(Map<String, String> tables) {
        return tables.toString().replaceAll("java:\\d+", "").replaceAll("(\"price\":\\d(\\.5)?)\\.?0+", "$1");
    }

    @Test
    void aDrainedJobStaysEnded() throws Exception {
        runFirstPartAndLeave();
        JobID job = follow(false, savepoint, FIRST_STOP);
        sellAndAwait(job, FIRST_STOP + 1, Market.SALES);

        Savepoints.toFolder(Jobs.stop(job, home, true), back);

        market.sell(Market.SALES, Market.SALES + 10).runEmbedded(back, Extent.TO_END);
        assertThat(market.output()).isEqualTo(wholeOutput);
        assertThat(Tables.of(back)).isEqualTo(wholeTables);
    }
}
