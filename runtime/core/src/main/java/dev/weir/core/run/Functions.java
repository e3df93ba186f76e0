package dev.weir.core.run;

import dev.weir.Options;
import dev.weir.error.RecordException;
import dev.weir.error.WeirException;
import dev.weir.function.FunctionContext;
import dev.weir.function.Lifecycle;
import dev.weir.spi.Call;
import java.nio.file.Path;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Opens the user's functions, and closes those that were opened. */
public final class Functions implements AutoCloseable {
    private final Map<Class<?>, Object> resources;
    private final Function<Class<?>, Optional<?>> otherResources;
    private final @Nullable Path folder;
    private final Set<Lifecycle> opened = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Closing closers = new Closing();

    public Functions(Options options) {
        this(options.resources(), options.otherResources(), options.stateFolder());
    }

    /** @param folder the state folder, if the runner keeps one on this machine */
    public Functions(Map<Class<?>, Object> resources, @Nullable Path folder) {
        this(resources, type -> Optional.empty(), folder);
    }

    private Functions(
            Map<Class<?>, Object> resources, Function<Class<?>, Optional<?>> otherResources, @Nullable Path folder) {
        this.resources = resources;
        this.otherResources = otherResources;
        this.folder = folder;
    }

    /** Opens a function if it has a life cycle and is not open yet. */
    public synchronized void open(String step, Object function) {
        if (function instanceof Lifecycle lifecycle && opened.add(lifecycle)) {
            call(step, "open", () -> lifecycle.open(new Context(step, this, Optional.ofNullable(folder))));
            closers.push(() -> call(step, "close", lifecycle::close));
        }
    }

    private static void call(String step, String action, Call call) {
        try {
            call.run();
        } catch (Exception e) {
            throw new WeirException("Step '" + step + "' failed to " + action + ": " + RecordException.describe(e), e);
        }
    }

    @Override
    public synchronized void close() {
        opened.clear();
        closers.close();
    }

    private record Context(String step, Functions owner, Optional<Path> stateFolder) implements FunctionContext {
        @Override
        public <T> T resource(Class<T> type) {
            Object resource = owner.resources.containsKey(type)
                    ? owner.resources.get(type)
                    : owner.otherResources.apply(type).orElse(null);
            if (resource == null) {
                throw new WeirException("There is no " + type.getName() + ". Offer one with Options.resource.");
            }
            return type.cast(resource);
        }
    }
}
