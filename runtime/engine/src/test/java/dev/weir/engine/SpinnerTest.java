package dev.weir.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class SpinnerTest {
    private long nowNanos;
    private long loanNanos = 1_000;
    private int tries;
    private final Spinner spinner = new Spinner(() -> nowNanos, () -> nowNanos += loanNanos);

    @Test
    void onAFreeCoreEveryWaitIsSpunOut() {
        for (int wait = 0; wait < 3; wait++) {
            assertThat(spinner.spin(() -> ++tries < 0)).isFalse();
        }
        assertThat(tries).isEqualTo(150);
        assertThat(spinner.spin(() -> ++tries == 160)).isTrue();
    }

    @Test
    void aCoreThatWasKeptIsNotLentAgainSoon() {
        loanNanos = Duration.ofMillis(3).toNanos();
        for (int wait = 0; wait < 150; wait++) {
            spinner.spin(() -> ++tries < 0);
            nowNanos += 100_000;
        }
        assertThat(tries).isOne();

        nowNanos += Duration.ofSeconds(1).toNanos();
        assertThat(spinner.spin(() -> true)).isTrue();
    }
}
