package dev.weir.core.live;

import dev.weir.core.operator.Receiver;
import dev.weir.core.steps.Steps;
import dev.weir.function.Joiner;
import dev.weir.spi.EventHandler;
import dev.weir.stream.Entry;
import java.lang.invoke.MethodHandles;
import java.util.Optional;

/** The hot half of a {@link LookUpStep}. Copied per step. */
final class LookUp implements EventHandler {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final boolean inner;
    private final boolean rekeyed;
    private final Joiner<Object, Object, ?> joiner;
    private final Probe.Reader reader;
    private final Receiver answers;

    @SuppressWarnings("unchecked")
    LookUp(LookUpStep step, Probe.Reader reader, Receiver answers) {
        this.inner = step.inner();
        this.rekeyed = step.rekeyed();
        this.joiner = (Joiner<Object, Object, ?>) step.joiner();
        this.reader = reader;
        this.answers = answers;
    }

    @Override
    public void onEvent(int input, Object key, Object event) throws Exception {
        Object value = reader.read(key);
        Object found = inner ? value : Optional.ofNullable(value);
        if (found == null) {
            return;
        }
        Object requester = rekeyed ? ((Entry<?, ?>) event).key() : key;
        Object request = rekeyed ? ((Entry<?, ?>) event).value() : event;
        answers.accept(requester, Steps.present(joiner.apply(request, found), "result"));
    }
}
