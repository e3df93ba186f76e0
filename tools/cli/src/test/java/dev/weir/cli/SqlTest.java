package dev.weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SqlTest extends CommandFixture {
    private static final String TOP = "select * from count_per_word order by count desc, _key limit 3";

    private void countFruit() throws IOException {
        write("fruit.txt", "apple\norange\nbanana\norange\ngrape\norange\nbanana\n");
        weir("run word-count input=fruit.txt").exits(0);
    }

    private ProcessBuilder sql(String options, String query) {
        ProcessBuilder command = command("sql" + options);
        command.command().add(query);
        return command;
    }

    @Test
    void theOnlyFolderIsQueriedInEachFormat() throws IOException {
        weir("sql 1").exits(2).says("There is no state in .weir");
        countFruit();

        assertThat(Call.run(sql("", TOP)).exits(0).out()).isEqualTo("""
                _key    count
                ------  -----
                orange      3
                banana      2
                apple       1
                """);
        assertThat(Call.run(sql(" --format json", TOP)).exits(0).out())
                .startsWith("{\"_key\":\"orange\",\"count\":3}\n{\"_key\":\"banana\",\"count\":2}\n");
        assertThat(Call.run(sql(" --format csv", "select '=' || chr(27) t, -1 n"))
                        .exits(0)
                        .out())
                .isEqualTo("t,n\n'=\\u001b,-1\n");
        Call.run(sql("", "select * from count_per_wrod"))
                .exits(1)
                .says("LINE 1: select * from count_per_wrod", "Tables: count_per_word, ");
        Call.run(sql("", "from read_text('fruit.txt')")).exits(1).says("disabled by configuration");
        weir("sql --format xml").exits(2).says("table, json or csv");

        Files.createDirectory(folder.resolve(".weir/other"));
        weir("sql 1").exits(2).says("--state .weir/other", "--state .weir/word-count");
    }

    @Test
    void theShellOutlivesAnErrorAndACancelledQuery() throws IOException {
        countFruit();
        Path script = write("script.sql", """
                .tables
                select nothing;
                select range from range(1000000000000000);
                select 'a;
                b' as text, sum(count) total
                from count_per_word; -- the last
                """);
        ProcessBuilder shell = command("sql --format json")
                .redirectInput(script.toFile())
                .redirectOutput(folder.resolve("out").toFile());

        // Tests started in the background inherit an ignored SIGINT, and neither sh nor Java can take that back.
        List<String> hearingInterrupts =
                new ArrayList<>(List.of("perl", "-e", "$SIG{INT} = 'DEFAULT'; exec { $ARGV[0] } @ARGV"));
        hearingInterrupts.addAll(shell.command());

        try (Call call = new Call(shell.command(hearingInterrupts))) {
            call.runUntil(() -> size("out") > 10_000);
            call.signal("INT");
            call.await().exits(1).says("LINE 1: select nothing", "The query was cancelled.");
        }
        assertThat(lines("out"))
                .startsWith("{\"name\":\"count_per_word\"}")
                .endsWith("{\"text\":\"a;\\nb\",\"total\":7}");
    }

    @Test
    void aRunningAndThenKilledJobShowsItsWindowsAndTimers() throws IOException {
        write("in.txt", "1000\n2000\n61000\n");
        writePipeline("Minutes", """
                var more = p.read(dev.weir.host.Input.of("more", String.class)) // holds the watermark back
                    .withTimestampMillis(line -> Long.parseLong(line), java.time.Duration.ZERO);
                p.read("in", FileSource.lines(params.path("input")))
                    .withTimestampMillis(line -> Long.parseLong(line), java.time.Duration.ZERO)
                    .merge(more)
                    .keyBy(line -> "all")
                    .window(dev.weir.window.Windows.tumbling(java.time.Duration.ofMinutes(1)))
                    .aggregate("minutes", dev.weir.stream.Aggregate.count());
                """);
        String windows = "select _time, time timer from minutes join minutes_timer using (_key) order by 1";
        String expected =
                "_time,timer\n1970-01-01T00:01:00Z,1970-01-01T00:01:00Z\n1970-01-01T00:02:00Z,1970-01-01T00:01:00Z\n";

        try (Call run = new Call(command("run Minutes.java input=in.txt"))) {
            run.runUntil(() -> Call.run(sql(" --format csv", windows)).out().equals(expected));
            run.kill();
        }
        assertThat(Call.run(sql(" --format csv", windows)).exits(0).out()).isEqualTo(expected);
    }
}
