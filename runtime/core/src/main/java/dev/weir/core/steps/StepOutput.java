package dev.weir.core.steps;

import dev.weir.core.operator.Boxes;
import dev.weir.core.operator.Receiver;
import dev.weir.core.operator.StepContext;
import dev.weir.function.Output;
import dev.weir.function.SideOutput;
import java.lang.invoke.MethodHandles;
import java.util.function.Supplier;

/** The {@link Output} that user code sees. */
final class StepOutput implements Output<Object> {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final Attempt attempt;
    private final Supplier<Object> currentKey;
    private final Receiver main;
    private final boolean mainUsesKey;

    StepOutput(Attempt attempt, Supplier<Object> currentKey) {
        this.attempt = attempt;
        this.currentKey = currentKey;
        this.main = attempt.receiver(StepContext.MAIN);
        this.mainUsesKey = main.usesKey();
    }

    @Override
    public void emit(Object value) {
        Object renewed = Boxes.renew(value);
        attempt.requireOpen();
        main.accept(mainUsesKey ? currentKey.get() : null, Steps.present(renewed, "emitted value"));
    }

    @Override
    public <S> void emit(SideOutput<S> tag, S value) {
        attempt.receiver(Attempt.outputOf(tag)).accept(currentKey.get(), Steps.present(value, "emitted value"));
    }
}
