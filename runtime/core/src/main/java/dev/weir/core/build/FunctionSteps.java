package dev.weir.core.build;

import dev.weir.core.infer.Signatures;
import dev.weir.core.keyed.FunctionStep;
import dev.weir.function.FunctionFactory;
import dev.weir.function.StatefulFunction;
import dev.weir.function.TwoInputFunction;
import java.util.ArrayList;
import java.util.List;

/** Plans {@code process}. A function's extends clause names the types of its events and results. */
final class FunctionSteps {
    private FunctionSteps() {}

    static Flow process(
            PlanDraft draft, String name, Flow input, FunctionFactory<? extends StatefulFunction<?, ?, ?>> function) {
        return add(
                draft, name, List.of(input), new FunctionStep(name, input.keyType(), function), StatefulFunction.class);
    }

    static Flow process(
            PlanDraft draft,
            String name,
            Flow left,
            Flow right,
            FunctionFactory<? extends TwoInputFunction<?, ?, ?, ?>> function) {
        return add(
                draft,
                name,
                List.of(left, right),
                new FunctionStep(name, left.keyType(), function),
                TwoInputFunction.class);
    }

    /** @param base a class whose type arguments are the key, then each input's events, then the results */
    private static Flow add(PlanDraft draft, String name, List<Flow> inputs, FunctionStep step, Class<?> base) {
        Class<?> functionClass = PlanDraft.within(name, step::functionClass);
        List<Flow> typed = new ArrayList<>();
        for (Flow input : inputs) {
            typed.add(input.typed(input.type().or(Signatures.typeArgument(functionClass, base, typed.size() + 1))));
        }
        int node = draft.addKeyed(name, typed, step, List.of());
        draft.externalWrites.add(node, step.externalStates());
        return inputs.get(0)
                .throughKeyed(node, Signatures.typeArgument(functionClass, base, inputs.size() + 1))
                .timed(inputs.stream().anyMatch(Flow::timed))
                .withSides();
    }
}
