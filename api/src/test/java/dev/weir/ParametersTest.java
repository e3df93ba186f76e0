package dev.weir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.error.ParameterException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class ParametersTest {
    private final Parameters parameters = new Parameters(Map.of("input", "a/b.txt", "limit", "-7", "gap", "30s"));

    @Test
    void readsEachKindOfValue() {
        assertThat(parameters.path("input")).isEqualTo(Path.of("a", "b.txt"));
        assertThat(parameters.number("limit")).isEqualTo(-7);
        assertThat(parameters.duration("gap")).isEqualTo(Duration.ofSeconds(30));
        assertThatCode(parameters::refuseUnused).doesNotThrowAnyException();
    }

    @Test
    void aPathMayBeginAtHome() {
        Parameters paths = new Parameters(Map.of("home", "~/a.txt", "plain", "~a.txt"));

        assertThat(paths.path("home")).isEqualTo(Path.of(System.getProperty("user.home"), "a.txt"));
        assertThat(paths.path("plain")).isEqualTo(Path.of("~a.txt"));
    }

    @Test
    void fallsBackOnlyWhenAValueIsMissing() {
        assertThat(parameters.string("other", "x")).isEqualTo("x");
        assertThat(parameters.number("other", 3)).isEqualTo(3);
        assertThat(parameters.duration("other", Duration.ZERO)).isZero();
        assertThat(parameters.number("limit", 3)).isEqualTo(-7);
        assertRefused(() -> parameters.number("gap", 3), "'gap'");
    }

    @Test
    void refusesAMissingValueAndListsThoseGiven() {
        assertRefused(() -> parameters.string("output"), "Pass output=VALUE", "gap, input, limit");
    }

    @Test
    void refusesAMalformedValueByName() {
        assertRefused(() -> parameters.number("gap"), "'gap'", "a whole number", "'30s'");
        assertRefused(() -> parameters.duration("limit"), "'limit'", "a length of time", "'-7'");
        assertRefused(() -> new Parameters(Map.of("n", "9223372036854775808")).number("n"), "'n'", "a whole number");
        assertRefused(() -> new Parameters(Map.of("input", "")).path("input"), "'input'", "empty");
        assertRefused(() -> new Parameters(Map.of("input", "a\0")).path("input"), "'input'", "a path");
    }

    @Test
    void refusesUnusedValuesAndListsThoseAskedFor() {
        assertThat(parameters.has("input")).isTrue();
        assertThat(parameters.has("output")).isFalse();

        assertRefused(parameters::refuseUnused, "'gap', 'limit'", "It takes input, output.");
    }

    @Test
    void countsAllAsUsedOnceHandedOn() {
        assertThat(parameters.asMap()).containsOnlyKeys("input", "limit", "gap").isUnmodifiable();
        assertThatCode(parameters::refuseUnused).doesNotThrowAnyException();
    }

    private static void assertRefused(ThrowingCallable call, String... phrases) {
        assertThatThrownBy(call).isInstanceOf(ParameterException.class).hasMessageContainingAll(phrases);
    }
}
