package dev.weir.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.OnError;
import dev.weir.testkit.TestJob;
import dev.weir.testkit.TestRunner;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StateTest extends SpecFixture {
    private static final String TEXT = """
            types:
              counter:
                type: keyed-state
                properties:
                  key: {type: string}
                  value:
                    type: arrow-row
                    ttl: "${ttl:1h}"
                    properties:
                      count: {type: u32}
                      note: {type: string}
                      seen: {type: list, items: {type: u8}}
                      last: {type: f64, optional: true}
            topics:
              commands: {schema: {value: {type: string}}}
              results: {schema: {value: {type: string}}}
              questions: {schema: {value: {type: string}}}
              answers: {schema: {value: {type: string}}}
            services:
              obey:
                sources: [{id: commands}]
                states:
                  the-counter: {type: counter}
                  hits: {type: keyed-state, properties: {key: {type: string}, value: {type: i32}}}
                partition:
                  assign-key:
                    run: String key(String command) { return command.substring(0, 1); }
                  transforms:
                    - operator: map
                      run: String verb(String command) { return command.substring(2); }
                  update-state:
                    run: |
                      Optional<String> obey(String verb) {
                        var row = theCounter();
                        switch (verb) {
                          case "add" -> { row.count += 1; row.update(); }
                          case "forget" -> row.count += 1;
                          case "delete" -> row.delete();
                          case "fill" -> { row.count = 4294967295L; row.update(); }
                          case "subtract" -> { hits().increment(1); row.count -= 1; row.update(); }
                          case "big-item" -> { row.seen = List.of(256); row.update(); }
                          case "hit" -> hits().increment(1 << 30);
                          default -> {
                            return Optional.of(List.of(key(), row.exists(), row.count, row.note, row.seen, row.last).toString());
                          }
                        }
                        return Optional.empty();
                      }
                sinks: [{id: results}]
              total:
                sources: [{id: commands}]
                states:
                  commands-seen: {type: u64}
                partition:
                  update-state:
                    run: void count(String command) { commandsSeen().increment(1); }
              answer:
                sources: [{id: questions}]
                states:
                  counters: {from: obey.the-counter}
                  seen: {from: total.commands-seen}
                transforms:
                  - operator: map
                    run: String answer(String key) { return counters(key).count + " of " + seen().value; }
                sinks: [{id: answers}]
            """;
    private static final Spec COMMANDS = yaml(TEXT);

    @Test
    void anAbsentRowIsZerosAndAChangeLastsOnlyAfterUpdate() {
        try (TestJob job = TestRunner.simulated().start(COMMANDS)) {
            job.send("commands", "a show", "a forget", "a show", "a add", "a add", "a forget", "b show");
            job.crash().send("commands", "a show", "a delete", "a show");

            assertThat(texts(job, "results"))
                    .filteredOn(result -> result.startsWith("[a"))
                    .containsExactly(
                            "[a, false, 0, , [], Optional.empty]",
                            "[a, false, 0, , [], Optional.empty]",
                            "[a, true, 2, , [], Optional.empty]",
                            "[a, false, 0, , [], Optional.empty]");
            assertThat(job.state("the_counter")).isEmpty();
        }
    }

    @Test
    void anOverflowIsAnError() {
        try (TestJob job = TestRunner.simulated().start(COMMANDS)) {
            job.send("commands", "a fill", "a add");

            assertThat(job.answers())
                    .last()
                    .asString()
                    .contains("'count' overflows: a u32 goes from 0 to 4294967295, but this is 4294967296");
            assertThat(job.value("the_counter", "a")).asString().contains("count=4294967295");
        }
    }

    @Test
    void anOverflowThatIsSetAsideLeavesNoTraceInAnyState() {
        try (TestJob job = TestRunner.simulated().start(COMMANDS, options -> options.onError(OnError.SET_ASIDE))) {
            job.send("commands", "a subtract", "b big-item", "c hit", "c hit");

            assertThat(job.rejected()).hasSize(3);
            assertThat(job.state("the_counter")).isEmpty();
            assertThat(job.state("hits")).containsOnlyKeys("c");
            assertThat(job.value("hits", "c")).asString().contains("value=" + (1 << 30));
        }
    }

    @Test
    void keysAndTopicsKeepToTheirRangesToo() {
        Spec spec = yaml("""
                topics:
                  in: {schema: {value: {type: u8}}}
                  out: {schema: {value: {type: u8}}}
                services:
                  doubling:
                    sources: [{id: in}]
                    states: {seen: {type: keyed-state, properties: {key: {type: u32}, value: {type: bool}}}}
                    partition:
                      assign-key: {run: "long key(int n) { return n - 1; }"}
                      update-state: {run: "int twice(int n) { seen().set(true); return 2 * n; }"}
                    sinks: [{id: out}]
                """);
        try (TestJob job = TestRunner.simulated().start(spec, options -> options.onError(OnError.SET_ASIDE))) {
            job.send("in", 256, 0, 1, 128);

            assertThat(texts(job, "out")).containsExactly("2");
            assertThat(job.state("seen")).containsOnlyKeys(0L, 127L);
            assertThat(job.rejected())
                    .hasSize(3)
                    .asString()
                    .contains(
                            "range of in",
                            "range of out",
                            "'_key' overflows: a u32 goes from 0 to 4294967295, but this is -1");
        }
    }

    @Test
    void aRowExpiresAfterItsLastWriteForItsReadersToo() {
        try (TestJob job = TestRunner.simulated().start(COMMANDS, options -> options.parameter("ttl", "10s"))) {
            job.send("commands", "a add", "b add")
                    .advanceClock(Duration.ofSeconds(6))
                    .send("commands", "a add");
            job.crash().advanceClock(Duration.ofSeconds(6)).send("questions", "a", "b");

            assertThat(job.state("the_counter")).containsOnlyKeys("a");
            assertThat(texts(job, "answers")).containsExactly("2 of 3", "0 of 3");
        }
    }

    @Test
    void aReaderThatWouldMissStoredRowsIsRefused() {
        try (TestJob job = TestRunner.simulated().start(yaml(TEXT.substring(0, TEXT.indexOf("\n  answer:"))))) {
            job.send("commands", "a add");

            assertThatThrownBy(() -> job.restartWith(COMMANDS))
                    .hasMessageContaining("already has rows that it would miss");
        }
    }

    @Test
    void aFlushJoinsTheStatesOfItsWindowWithAnotherServices() {
        Spec spec = yaml("""
                parameters: {least: "${least}"}
                topics:
                  names: {schema: {value: {type: string}}}
                  times: {schema: {value: {type: i64}}}
                  lines: {schema: {value: {type: string}}}
                  sizes: {schema: {value: {type: list, items: {type: string}}}}
                services:
                  naming:
                    sources: [{id: names}]
                    states:
                      name: {type: keyed-state, properties: {key: {type: i64}, value: {type: string}}}
                    partition:
                      assign-key: {run: "long key(String name) { return name.length(); }"}
                      update-state: {run: "void keep(String name) { name().set(name); }"}
                  sliding:
                    sources: [{id: times}]
                    states:
                      events: {type: keyed-state, properties: {key: {type: i64}, value: {type: u32}}}
                      odd: {type: keyed-state, properties: {key: {type: i64}, value: {type: bool}}}
                      name: {from: naming.name}
                    window:
                      sliding: {duration: 10s, slide: 5000}
                      watermark: {grace-period: 3s}
                      assign-timestamp: {run: "long time(long millis) { return millis; }"}
                      partition:
                        assign-key: {run: "long key(long millis) { return millis % 10; }"}
                        update-state:
                          run: |
                            void count(long millis) {
                              events().increment(1);
                              if (key() % 2 == 1) odd().set(true);
                            }
                      flush:
                        run: |
                          private final long least = Long.parseLong(parameter("least"));

                          List<String> lines() {
                            Rows rows = sql("select concat_ws(' ', name.value, events.value, odd.value) line from events"
                                + " join name using (_key) left join odd using (_key) where events.value >= ? order by _key", least).rows();
                            List<String> lines = new ArrayList<>();
                            while (rows.next()) lines.add(window().start().getEpochSecond() + ": " + rows.str("line"));
                            return lines;
                          }
                    sinks: [{id: lines}, {id: sizes}]
                """);
        try (TestJob job = TestRunner.simulated().start(spec, options -> options.parameter("least", "1"))) {
            job.send("names", "a", "bb").send("times", 6_001L, 7_002L, 12_991L);
            assertThat(taken(job, "lines")).isEmpty();

            job.crash().send("times", 13_002L);
            assertThat(taken(job, "lines")).containsExactly("0: a 1 true", "0: bb 1");

            job.send("times", 1L).end();
            assertThat(taken(job, "lines")).containsExactly("5: a 2 true", "5: bb 2", "10: a 1 true", "10: bb 1");
            assertThat(job.output("sizes"))
                    .as("a topic of lists gets each list whole")
                    .hasSize(3);
            assertThat(job.rejected()).as("the late record").hasSize(1);
            assertThat(job.rows("events")).isEmpty();
            assertThat(job.rows("sliding_flush_rows")).isEmpty();
        }
    }

    @Test
    void twoServicesWindowOneFileAndAThirdWindowsAFlush() throws Exception {
        String service = """
                  %1$s:
                    sources: [{id: %2$s}]
                    states: {%1$s-sum: {type: i64}}
                    window:
                      tumbling: {duration: %3$s}
                      %4$s
                      partition:
                        update-state: {run: "void add(long n) { %1$sSum().increment(n); }"}
                      flush: {run: "long sum() { Rows r = %1$sSum().rows(); r.next(); return r.i64(\\"value\\"); }"}
                    sinks: [{id: %1$s}]
                """;
        String stamp = "assign-timestamp: {run: \"long time(long n) { return n; }\"}";
        Spec spec = yaml("""
                topics:
                  numbers: {schema: {value: {type: i64}}, file: {path: "${dir}/in"}}
                  tens: {schema: {value: {type: i64}}, file: {path: "${dir}/tens"}}
                  fives: {schema: {value: {type: i64}}, file: {path: "${dir}/fives"}}
                  twenties: {schema: {value: {type: i64}}, file: {path: "${dir}/twenties"}}
                services:
                """ + service.formatted("tens", "numbers", 10, stamp)
                + service.formatted("fives", "numbers", 5, stamp) + service.formatted("twenties", "tens", 20, ""));
        write("in", "1\n7\n12\n25\n");

        run(spec, Map.of("dir", folder));

        assertThat(folder.resolve("fives")).hasContent("1\n7\n12\n25");
        assertThat(folder.resolve("tens")).hasContent("8\n12\n25");
        assertThat(folder.resolve("twenties")).hasContent("20\n25");
    }
}
