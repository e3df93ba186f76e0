package dev.weir.testkit.script;

import static java.util.Objects.requireNonNull;

import dev.weir.connector.OrderedSource;
import dev.weir.connector.Source;
import dev.weir.connector.SourceReader;
import dev.weir.connector.SplitReader;
import dev.weir.type.DataType;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads tapes, a split each. */
class ScriptedSource implements Source<Object, Integer> {
    private final Map<String, Tape> splits;

    ScriptedSource(Map<String, Tape> splits) {
        this.splits = splits;
    }

    @Override
    public Optional<DataType<Object>> elementType() {
        return Optional.empty();
    }

    @Override
    public DataType<Integer> positionType() {
        return DataType.INT;
    }

    @Override
    public SourceReader<Object, Integer> open(Map<String, Integer> positions) {
        splits.values().forEach(Tape::forgetCuts);
        return new SourceReader<>() {
            @Override
            public List<String> splits() {
                return List.copyOf(splits.keySet());
            }

            @Override
            public SplitReader<Object, Integer> open(String split, Optional<Integer> position) {
                return requireNonNull(splits.get(split)).readFrom(position.orElse(0));
            }
        };
    }

    static final class Ordered extends ScriptedSource implements OrderedSource<Object, Integer> {
        Ordered(Map<String, Tape> splits) {
            super(splits);
        }
    }
}
