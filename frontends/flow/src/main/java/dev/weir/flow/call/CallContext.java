package dev.weir.flow.call;

import static java.util.Objects.requireNonNull;

import dev.weir.core.run.Padded;
import dev.weir.flow.batch.DeclaredState;
import dev.weir.flow.batch.Routes;
import dev.weir.flow.batch.Signature;
import dev.weir.flow.context.RuntimeContext;
import dev.weir.flow.context.StreamSpecs;
import dev.weir.flow.resource.FlowResource;
import dev.weir.flow.row.FlowStream;
import dev.weir.flow.row.MessageBuilder;
import dev.weir.flow.state.ExternalStateDescriptor;
import dev.weir.flow.state.InternalStateDescriptor;
import dev.weir.flow.state.StateDescriptor;
import dev.weir.yson.YTreeNode;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the context of a row and that of a batch have in common. One thread uses it. */
abstract class CallContext extends Padded implements RuntimeContext {
    final Signature signature;
    final Routes routes;
    final FlowStream<?>[] outputs;

    private final Function<String, FlowResource> resources;
    private final @Nullable Form<?>[] forms;
    private final @Nullable Class<?>[] formClasses;

    /** @param resources finds one by its id */
    CallContext(Signature signature, Function<String, FlowResource> resources) {
        this.signature = signature;
        this.routes = new Routes(signature);
        this.outputs = signature.outputs().toArray(FlowStream<?>[]::new);
        this.resources = resources;
        this.forms = new Form<?>[signature.states().size()];
        this.formClasses = new Class<?>[forms.length];
    }

    final int stateOf(StateDescriptor<?> descriptor) {
        int state = signature.stateOf(descriptor.getName());
        DeclaredState declared = signature.states().get(state);
        if (declared.isExternal() == (descriptor instanceof InternalStateDescriptor)
                || (declared.isReadOnly() && descriptor instanceof ExternalStateDescriptor)) {
            String fitting = !declared.isExternal() ? "yson" : declared.isReadOnly() ? "externalReadOnly" : "external";
            throw new IllegalArgumentException("The state '" + declared.name()
                    + "' needs another kind of descriptor, such as StateDescriptors." + fitting + ".");
        }
        return state;
    }

    @SuppressWarnings("unchecked")
    final <T> Form<T> formOf(InternalStateDescriptor<T> descriptor, int state) {
        if (formClasses[state] != descriptor.getStateClass()) {
            forms[state] = Form.of(descriptor, signature.states().get(state));
            formClasses[state] = descriptor.getStateClass();
        }
        return (Form<T>) requireNonNull(forms[state]);
    }

    static IllegalArgumentException foreign(Object what) {
        return new IllegalArgumentException(
                "Only what this call was given leads to state or can be a parent, and " + what + " is not among that.");
    }

    @Override
    public final MessageBuilder createMessageBuilder(String streamId) {
        FlowStream<?> stream = outputs[routes.outputOf(streamId)];
        return new MessageBuilder(stream.getStreamId(), stream.getSchema());
    }

    @Override
    public final @Nullable Long getEpochEventWatermark(String streamId) {
        boolean isInput = signature.inputs().stream()
                .anyMatch(input -> input.getStreamId().equals(streamId));
        return isInput ? getEpochInputEventWatermark() : null;
    }

    @Override
    public final Map<String, YTreeNode> getComputationParameters() {
        return signature.parameters();
    }

    @Override
    public final StreamSpecs getStreamSpecs() {
        return new StreamSpecs(Stream.concat(signature.inputs().stream(), signature.outputs().stream())
                .toList());
    }

    @Override
    public final FlowResource getResource(String alias) {
        String id = signature.resources().get(alias);
        if (id == null) {
            throw new IllegalArgumentException("The computation '" + signature.id() + "' has no resource '" + alias
                    + "'. Add it to required_resource_ids.");
        }
        return resources.apply(id);
    }
}
