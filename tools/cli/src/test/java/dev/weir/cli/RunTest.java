package dev.weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.store.StoredState;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class RunTest extends CommandFixture {
    private static final String BALANCES = "run balances input=in.jsonl output=out.jsonl";

    @Test
    void wordCountPrintsTheTopTenByCountThenWord() throws IOException {
        write("in.txt", "l k j i h g f e d c b a\nZ z z, y Y\n");

        Call.Result result = weir("run word-count input=in.txt").exits(0).says("Finished", "read 2 records");

        assertThat(result.out()).isEqualTo("z\t3\ny\t2\na\t1\nb\t1\nc\t1\nd\t1\ne\t1\nf\t1\ng\t1\nh\t1\n");
        assertThat(result.err()).doesNotContain("\r", "\033", "set aside");
    }

    @Test
    void aFinishedRunInTheDefaultFolderStartsOver() throws IOException {
        write("in.txt", "one one");
        weir("run word-count input=in.txt output=out.jsonl").exits(0);
        write("in.txt", "two");
        weir("run word-count input=in.txt output=out.jsonl").exits(0);

        assertThat(folder.resolve(".weir/word-count")).isNotEmptyDirectory();
        assertThat(lines("out.jsonl")).containsExactly("{\"word\":\"two\",\"count\":1}");
    }

    @Test
    void aFinishedRunInANamedFolderIsLeftUntilFreshWhichKeepsForeignFiles() throws IOException {
        write("in.txt", "one");
        write("kept/notes.txt", "mine");
        String run = "run word-count input=in.txt --state kept";

        assertThat(weir(run).exits(0).out()).isEqualTo("one\t1\n");
        assertThat(weir(run).exits(0).says("already finished", "--fresh").out()).isEmpty();
        assertThat(weir(run + " --fresh").exits(0).out()).isEqualTo("one\t1\n");
        assertThat(lines("kept/notes.txt")).containsExactly("mine");
    }

    @Test
    void aMissingInputAndAForeignOutputAreRefused() throws IOException {
        weir(BALANCES).exits(1).says("in.jsonl");

        write("in.jsonl", Ledger.random(1, 3).input());
        write("out.jsonl", "mine");
        weir(BALANCES).exits(1).says("out.jsonl");
        assertThat(lines("out.jsonl")).containsExactly("mine");
    }

    @Test
    void aBadRecordStopsTheRunWhichResumesOnceItIsMended() throws IOException {
        Ledger ledger = Ledger.random(2, 100_000);
        write("in.jsonl", ledger.input().replace("{\"id\":\"t99990\"", "{\"di\":\"t99990\""));

        Call.Result stopped = weir(BALANCES + " --commit-every 1ms").exits(1);
        stopped.says("in.jsonl:99991", "transactions", "id");
        assertThat(stopped.err()).hasLineCount(2);

        write("in.jsonl", ledger.input());
        weir(BALANCES).exits(0).says("Resumed");
        ledger.check(lines("out.jsonl"));
    }

    @Test
    void aReplacedInputIsNoticed() throws IOException {
        write("in.jsonl", Ledger.random(3, 100_000).input() + "not JSON\n");
        weir(BALANCES + " --commit-every 1ms").exits(1);

        Ledger other = Ledger.random(4, 100_000);
        write("in.jsonl", other.input());
        weir(BALANCES).exits(1).says("in.jsonl", "--fresh");

        weir(BALANCES + " --fresh").exits(0);
        other.check(lines("out.jsonl"));
    }

    @Test
    void aBadRecordCanBeSetAside() throws IOException {
        Ledger ledger = Ledger.random(5, 10);
        write("in.jsonl", "not JSON\n" + ledger.input());

        weir(BALANCES + " --state s").exits(1).says("--on-error set-aside");
        weir(BALANCES + " --on-error set-aside --state s").exits(0).says("1 record set aside");

        ledger.check(lines("out.jsonl"));
        try (StoredState state = StoredState.read(folder.resolve("s"))) {
            assertThat(state.rows("weir_rejected")).singleElement().asString().contains("not JSON", "in.jsonl:1");
        }
    }

    @Test
    void anExceptionInUserCodeShowsOnlyItsFramesAndNoControlCharacters() throws IOException {
        writePipeline("Parse", """
                p.read("lines", FileSource.lines(params.path("input")))
                    .map(line -> Integer.parseInt(line))
                    .writeTo("numbers", ConsoleSink.lines());
                """);
        write("in.txt", "1\n\033[2Jtwo\n");

        Call.Result result = weir("run Parse.java input=in.txt").exits(1);

        result.says("in.txt:2", "NumberFormatException", "\\u001b[2Jtwo").says("    at Parse.", "(Parse.java:4)");
        assertThat(result.err()).doesNotContain("\033", "at dev.weir", "at java");
    }
}
