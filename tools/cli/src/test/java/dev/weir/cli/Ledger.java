package dev.weir.cli;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Random input for {@code balances}, and the output that a plain loop makes of it. */
record Ledger(List<String> transactions, List<String> outcomes) {
    static Ledger random(long seed, int size) {
        SplittableRandom random = new SplittableRandom(seed);
        Map<Integer, BigDecimal> balances = new HashMap<>();
        Ledger ledger = new Ledger(new ArrayList<>(), new ArrayList<>());
        for (int id = 0; id < size; id++) {
            int account = random.nextInt(1 + size / 100);
            BigDecimal amount = BigDecimal.valueOf(random.nextInt(-10_000, 10_000), 2);
            BigDecimal wanted = balances.getOrDefault(account, BigDecimal.ZERO).add(amount);
            boolean accepted = wanted.signum() >= 0;
            if (accepted) {
                balances.put(account, wanted);
            }
            String start = "{\"id\":\"t" + id + "\",\"account\":\"a" + account + "\",";
            ledger.transactions.add(start + "\"amount\":" + amount + "}");
            ledger.outcomes.add(start + "\"balance\":" + balances.getOrDefault(account, BigDecimal.ZERO)
                    + ",\"accepted\":" + accepted + "}");
        }
        return ledger;
    }

    String input() {
        return String.join("\n", transactions) + "\n";
    }

    /** The lines of one account keep their order; accounts interleave freely. */
    void check(List<String> output) {
        assertThat(output.size()).as("lines of output").isEqualTo(outcomes.size());
        Map<String, List<String>> actual = byAccount(output);
        byAccount(outcomes)
                .forEach((account, lines) -> assertThat(actual.get(account)).isEqualTo(lines));
    }

    private static Map<String, List<String>> byAccount(List<String> lines) {
        return lines.stream().collect(groupingBy(line -> line.split(",", 3)[1]));
    }
}
