package dev.weir.spi;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;

class ClassCopiesTest {
    private final ClassCopies copies = new ClassCopies();

    @Test
    void givesEachSiteAHiddenClassOfItsOwn() {
        Class<?> first = create("first", 1).getClass();

        assertThat(first.isHidden()).isTrue();
        assertThat(first).isNotIn(Template.class, create("second", 1).getClass());
    }

    @Test
    void sharesOneClassBetweenEqualSites() {
        assertThat(create(List.of("site"), 1)).hasSameClassAs(create(List.of("site"), 2));
    }

    @Test
    void handsTheCopyItsSiteAndArguments() throws Exception {
        assertThat(create("first", 1).call()).isEqualTo("first 1");
        assertThat(create("first", 2).call()).isEqualTo("first 2");
        assertThat(create("second", null).call()).isEqualTo("second null");
    }

    private Callable<?> create(Object site, Object argument) {
        return copies.create(Callable.class, Template.TEMPLATE, site, argument);
    }
}
