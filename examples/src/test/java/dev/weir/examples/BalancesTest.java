package dev.weir.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Options;
import dev.weir.engine.Weir;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BalancesTest {
    @TempDir
    Path folder;

    @Test
    void declinesAnOverdraftAndKeepsDecimalsExact() throws Exception {
        String outcomes = apply("""
                {"id":"t1","account":"rent","amount":0.10}
                {"id":"t2","account":"rent","amount":0.20}
                {"id":"t3","account":"rent","amount":-0.31}
                {"id":"t4","account":"rent","amount":-0.30}
                """);

        assertThat(outcomes).isEqualTo("""
                {"id":"t1","account":"rent","balance":0.10,"accepted":true}
                {"id":"t2","account":"rent","balance":0.30,"accepted":true}
                {"id":"t3","account":"rent","balance":0.30,"accepted":false}
                {"id":"t4","account":"rent","balance":0.00,"accepted":true}
                """);
    }

    @Test
    void keepsAccountsApart() throws Exception {
        String outcomes = apply("""
                {"id":"t1","account":"rent","amount":5}
                {"id":"t2","account":"food","amount":-1}
                """);

        assertThat(outcomes.lines())
                .containsExactlyInAnyOrderElementsOf("""
                {"id":"t1","account":"rent","balance":5,"accepted":true}
                {"id":"t2","account":"food","balance":0,"accepted":false}
                """.lines().toList());
    }

    @Test
    void givesEachIdBackAsItCame() throws Exception {
        String outcomes = apply("""
                {"id":1,"account":17,"amount":"10.50"}
                {"id":"2","account":"17","amount":-0.50}
                """);

        assertThat(outcomes).isEqualTo("""
                {"id":1,"account":"17","balance":10.50,"accepted":true}
                {"id":"2","account":"17","balance":10.00,"accepted":true}
                """);
    }

    private String apply(String transactions) throws IOException, InterruptedException {
        Path input = Files.writeString(folder.resolve("input.jsonl"), transactions);
        Path output = folder.resolve("output.jsonl");
        Weir.run(
                new Balances(),
                Options.stateIn(folder.resolve("state"))
                        .parameter("input", input.toString())
                        .parameter("output", output.toString()));
        return Files.readString(output);
    }
}
