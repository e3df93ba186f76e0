package dev.weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class SpecTest extends CommandFixture {
    @Test
    void aNewSpecRunsAsItsReadmeSaysAndItsStateIsChecked() throws IOException {
        weir("new top-words mine").exits(0);
        String commands = lines("mine/README.md").stream()
                .filter(line -> line.startsWith("    "))
                .collect(Collectors.joining("\n"));

        Call.Result result =
                shell("set -e; export XDG_CACHE_HOME=\"$PWD/cache\"; cd mine; weir() { \"$WEIR\" \"$@\"; }\n" + commands
                        + "\nweir state check top-words.yaml input=sentences.jsonl output=top.jsonl");

        assertThat(result.exits(0).out()).contains("flat-map (top-words.yaml:", "count_per_word");
        assertThat(lines("mine/top.jsonl"))
                .hasSize(6)
                .startsWith("{\"window_start\":\"2026-03-02T09:00:00Z\",\"word\":\"the\",\"count\":5}");
        assertThat(folder.resolve("cache/weir/top-words.yaml.zip")).isRegularFile();
    }

    @Test
    void anImportKeepsToTheRangesOfASpecsTypes() throws IOException {
        write("words.txt", "pear\n");
        write("words.yaml", """
                topics:
                  words: {schema: {value: {type: string}}, file: {path: words.txt}}
                services:
                  count:
                    sources: [{id: words}]
                    states:
                      counts: {type: keyed-state, properties: {key: {type: string}, value: {type: u32}}}
                    partition:
                      assign-key: {run: "String key(String word) { return word; }"}
                      update-state: {run: "void count(String word) { counts().increment(1); }"}
                """);
        write("seed.csv", "_key,value,_updated_at\npear,1,2026-03-02T09:00:00Z\nfig,-5,2026-03-02T09:00:00Z\n");

        ProcessBuilder seed = command("state import counts seed.csv words.yaml");
        seed.environment().put("XDG_CACHE_HOME", folder.toString());

        Call.run(seed).exits(1).says("a u32 goes from 0 to 4294967295, but this is -5");
    }

    @Test
    void aNewFlowSpecRunsTheJavaBesideIt() throws IOException {
        weir("new url-downloader mine").exits(0);
        write(
                "mine/UrlDownloader.java",
                String.join("\n", lines("mine/UrlDownloader.java")).replace("digits: ", "figures: "));

        weir("run mine/url-downloader.yson input=mine/urls.jsonl output=pages.jsonl")
                .exits(0);

        assertThat(lines("pages.jsonl")).isNotEmpty().allMatch(page -> page.contains("figures: "));
    }

    @Test
    void aFailureInABlockShowsTheRecordAndTheSpecsLine() throws IOException {
        write("numbers.txt", "1\ntwo\n");
        write("parse.yson", """
                {config = {converter = raw};
                 topics = {in = {schema = {value = {type = string}}; file = {path = "numbers.txt"}}};
                 services = {parse = {sources = [{id = in}]; transforms = [{operator = map; run = "
                   long parse(String line) {
                     return Long.parseLong(line);
                   }"}]}}}
                """);

        ProcessBuilder run = command("run parse.yson");
        run.environment().put("XDG_CACHE_HOME", folder.toString());

        assertThat(Call.run(run).exits(1).err()).contains("are ignored: config.", "two", "parse(parse.yson:5)");
    }
}
