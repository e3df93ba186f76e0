package dev.weir.core.build;

import dev.weir.Dataflow;
import dev.weir.Parameters;
import dev.weir.Pipeline;
import dev.weir.connector.OrderedSource;
import dev.weir.connector.RetriedSource;
import dev.weir.connector.Source;
import dev.weir.core.infer.InferredType;
import dev.weir.core.plan.HostSource;
import dev.weir.core.plan.Node;
import dev.weir.core.plan.Plan;
import dev.weir.host.Input;
import dev.weir.stream.EventStream;
import dev.weir.stream.OrderedStream;
import dev.weir.stream.RetriedStream;
import dev.weir.upgrade.Upgrades;
import java.util.List;

/** Builds the plan of a {@link Dataflow}. */
public final class Planner implements Pipeline {
    private final PlanDraft draft = new PlanDraft();

    private Planner() {}

    /** @throws dev.weir.error.PipelineException if the pipeline cannot run */
    public static Plan plan(Dataflow dataflow, Parameters parameters) {
        Planner planner = new Planner();
        dataflow.define(planner, parameters);
        parameters.refuseUnused();
        return planner.draft.complete();
    }

    @Override
    public <T> EventStream<T> read(String name, Source<T, ?> source) {
        return streamOf(new Node.Read(name, source), false);
    }

    @Override
    public <T> OrderedStream<T> read(String name, OrderedSource<T, ?> source) {
        return streamOf(new Node.Read(name, source), true);
    }

    @Override
    public <T> RetriedStream<T> read(String name, RetriedSource<T> source) {
        return new PlannedRetries<>(streamOf(new Node.Read(name, source.source(), true), false));
    }

    @Override
    public <T> OrderedStream<T> read(Input<T, ?> input) {
        return read(input.name(), new HostSource<>(input));
    }

    @Override
    public <T> OrderedStream<T> of(String name, List<? extends T> elements) {
        return streamOf(new Node.Read(name, new ListSource<>(name, elements)), true);
    }

    private <T> PlannedStream<?, T> streamOf(Node.Read read, boolean ordered) {
        int node = draft.addNamed(read);
        InferredType type = read.source().elementType().map(InferredType::of).orElse(InferredType.unknown());
        return new PlannedStream<>(draft, Flow.from(node, type, ordered));
    }

    @Override
    public Upgrades upgrades() {
        return draft.upgrades;
    }
}
