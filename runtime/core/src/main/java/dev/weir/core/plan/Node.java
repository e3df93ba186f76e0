package dev.weir.core.plan;

import dev.weir.connector.Sink;
import dev.weir.connector.Source;
import dev.weir.core.operator.KeyedStep;
import dev.weir.core.operator.StatelessStep;
import dev.weir.function.LongMapper;
import dev.weir.stream.WatermarkPolicy;
import dev.weir.type.DataType;
import java.io.Serializable;
import java.util.List;

/** One step of a plan. */
public sealed interface Node extends Serializable {
    /** The name that the user gave; for a stateless step, its kind and where it was written. */
    String name();

    List<Edge> inputs();

    /** The user's functions that all workers share. The runner opens and closes those that have a life cycle. */
    default List<Serializable> functions() {
        return List.of();
    }

    /** @param retried whether the source may hold an element more than once */
    record Read(String name, Source<?, ?> source, boolean retried) implements Node {
        public Read(String name, Source<?, ?> source) {
            this(name, source, false);
        }

        @Override
        public List<Edge> inputs() {
            return List.of();
        }
    }

    record Stateless(String name, List<Edge> inputs, StatelessStep step, List<Serializable> functions)
            implements Node {}

    /** Assigns timestamps, and with them moves its source's watermark. */
    record Stamp(
            String name,
            List<Edge> inputs,
            LongMapper<Object> timestamp,
            WatermarkPolicy policy,
            List<Serializable> functions)
            implements Node {}

    record Keyed(
            String name,
            List<Edge> inputs,
            DataType<?> keyType,
            List<StateSpec> states,
            KeyedStep step,
            List<Serializable> functions)
            implements Node {
        public Keyed withInputs(List<Edge> edges) {
            return new Keyed(name, List.copyOf(edges), keyType, states, step, functions);
        }

        public Keyed withStep(KeyedStep newStep, List<StateSpec> itsStates) {
            return new Keyed(name, inputs, keyType, List.copyOf(itsStates), newStep, functions);
        }
    }

    record Write(String name, List<Edge> inputs, Sink<?> sink, DataType<?> elementType) implements Node {
        /** Begins the names of the sinks that carry external state to its databases. */
        public static final String EXTERNAL_STATE = "weir_external";
    }
}
