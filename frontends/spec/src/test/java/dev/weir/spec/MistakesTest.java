package dev.weir.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.error.WeirException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each case changes a sound spec in one place. */
class MistakesTest extends SpecFixture {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            services:                    | servcies:                  | servcies            | Did you mean 'services'?
            tumbling:                    | tumbeling:                 | tumbeling           | no key 'tumbeling' in 'window'. Did you mean 'tumbling'?
            "${window:20s}"              | soon                       | soon                | 'duration' must be a length of time such as
            "${window:20s}"              | [1]                        | [1]                 | but is a list
            "${window:20s}"              | 0s                         | `    window:`       | must be
            "${input}"                   | "${input"                  | ${input             | Write a parameter as ${name}
            "${input}"                   | ${input}                   | ${input}            | put quotes around
            {path: "${input}"}           | {format: json}             | format: json        | Add the key 'path' to 'file'.
            {path: "${input}"}           | {path: a, format: xml}     | xml                 | must be one of json, text
            {path: "${input}"}           | {path: a, format: text}    | format: text        | suits a string
            file: {path: "${input}"}     | console:                   | console             | can only be written
            - id: sentences              | - id: sentence             | id: sentence        | no topic 'sentence'. Did you mean 'sentences'?
            - id: sentences              | - id: "${topic}"           | ${topic}            | cannot come from a parameter
            - id: sentences              | - id: top-words            | id: top-words       | cannot form a loop
            - id: top-words              | id: top-words              | sinks:              | 'sinks' must be a list, but is a map
            {value: {type: top-word}}    | {value: {type: i64}}       | id: top-words       | holds Long, but the records here are List<TopWord>
            text: {type: string}         | text: {type: str1ng}       | str1ng              | no type 'str1ng'. Did you mean 'string'?
            text: {type: string}         | my-text: {type: string}    | my-text             | cannot be a name in Java
            text: {type: string}         | text: {type: sentence}     | text: {type: sen    | cannot contain itself
            text: {type: string}         | text: {type: list}         | {type: list}        | needs the key 'items'
            text: {type: string}         | time: {type: string}       | time: {type: string | 'time' already stands on line
            text: {type: string}         | wait: {type: string}       | `  sentence:`       | cannot be written in Java
            key: {type: string}          | key: {type: i64}           | String key(         | gives String as the key, but the state 'count-per-word' has keys of Long
            operator: flat-map           | operator: flatmap          | flatmap             | Did you mean 'flat-map'?
            operator: flat-map           | operator: filter           | private static      | must return a boolean
            String key(String word)      | String key(long word)      | return word;        | long cannot be converted to String
            void count(String word)      | void count(long word)      | void count          | takes long, but the records here are String
            private static final Pattern | int f() {return 1;} Pattern| int f()             | Make helpers private.
            row.count += 1;              | row.count += 1             | row.count           | ';' expected
            row.count += 1;              | row.cuont += 1;            | cuont               | variable cuont; location: variable row of type CountPerWordState. Did you mean count?
            row.count += 1;              | rwo.count += 1;            | rwo                 | Did you mean row?
            return word;                 | return wrod;               | wrod                | Did you mean word?
            return word;                 | return word.trimm();       | trimm               | Did you mean trim()?
            row.count += 1;              | long n = row.count();      | row.count()         | Did you mean count?
            window().start()             | window.start()             | window.start        | Did you mean window()?
            return word;                 | return "" + word.split(" ").lenght; | lenght     | Did you mean length?
            row.count += 1;              | Sytem.out.println(word);   | Sytem               | Did you mean System?
            word -> word.group().toLowerCase(Locale.ROOT) | MatchResult::gruop | gruop      | Did you mean group()?
            return sentence.time()       | return sentence.time       | return sentence.time | Did you mean time()?
            return sentence.time()       | return sentence.tmie()     | tmie                | Did you mean time()?
            Instant time(Sentence sentence) | Instant time(Sentense sentence) | Sentense    | Did you mean Sentence?
            Instant time(Sentence sentence) | Instant time(sentence sentence) | (sentence s | Did you mean Sentence?
            Instant time(Sentence sentence) | Instnat time(Sentence sentence) | Instnat     | Did you mean Instant?
            String key(String word)      | import java.util.Lsit; String key(String word) | Lsit | Did you mean List?
            String key(String word)      | import java.utl.List; String key(String word) | java.utl | Did you mean java.util?
            String key(String word)      | import java.nio.flie.*; String key(String word) | flie | Did you mean java.nio.file?
            String key(String word)      | import dev.weir.sqll.Frame; String key(String word) | sqll | Did you mean dev.weir.sql?
            String key(String word)      | import org.example.Thing; String key(String word) | org.example | exist. If it is a library's, add that with --classpath.
            String key(String word)      | import static java.lang.Math.mxa; String key(String word) | mxa | Did you mean max()?
            String key(String word)      | import static java.lang.Mtah.max; String key(String word) | Mtah | Did you mean Math?
            return word;                 | return "" + java.tiem.Instant.EPOCH; | tiem      | Did you mean java.time?
            var row = countPerWord();    | var row = countPerWords(); | countPerWords       | Did you mean countPerWord()?
            return word;                 | return "" + countPerWord();| "" + count          | only in its update-state and flush
            Instant time(Sentence sentence) { | int x;                | return sentence.time | holds a whole method
            """)
    void aMistakeNamesItsLineAndTheFix(String sound, String wrong, String onTheLine, String advice) throws IOException {
        String text = topWordsWith(sound, wrong);
        long line = text.lines().takeWhile(each -> !each.contains(onTheLine)).count() + 1;

        assertThatThrownBy(() -> plan(yaml(text), Map.of("input", "in", "output", "out")))
                .isInstanceOf(WeirException.class)
                .hasMessageStartingWith("test.yaml:" + line + ": ")
                .hasMessageContaining(advice);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            return word;    | return word.countPerWord(); | variable word of type String.
            return word;    | return init;                | variable init.
            return word;    | return sentence.text();     | variable sentence.
            row.count += 1; | value += 1;                 | variable value.
            row.count += 1; | Valeus values;              | class Valeus.
            row.count += 1; | emit(word);                 | method emit(String).
            """)
    void aNameThatWouldNotHelpIsNotSuggested(String sound, String wrong, String ending) throws IOException {
        String text = topWordsWith(sound, wrong);

        assertThatThrownBy(() -> Spec.parse("test.yaml", text)).hasMessageEndingWith(ending);
    }

    @Test
    void codeOnOneLineOfYsonIsBlamedThere() {
        String text = """
                {topics = {in = {schema = {value = {type = i64}}}};
                 services = {s = {sources = [{id = in}]; transforms = [{operator = map;
                   run = "long f(long n) {\\n\\n return m; }"}]}}
                }
                """;

        assertThatThrownBy(() -> Spec.parse("a.yson", text))
                .hasMessageStartingWith("a.yson:3: This Java does not compile");
        assertThatThrownBy(() -> Spec.parse("a.yson", text.replace("map;", "map,")))
                .hasMessageStartingWith("a.yson:2: This is not YSON");
    }

    private static String topWordsWith(String sound, String wrong) throws IOException {
        String original = Files.readString(CHECKOUT.resolve("examples/src/specs/top-words.yaml"));
        assertThat(original).contains(sound);
        return original.replace(sound, wrong);
    }
}
