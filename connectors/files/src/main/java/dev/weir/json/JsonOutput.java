package dev.weir.json;

import dev.weir.error.WeirException;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.util.ByteArrayBuilder;

/** The message being written. As with {@link JsonInput}, each thread keeps one until it fails. */
final class JsonOutput {
    private static final ThreadLocal<@Nullable JsonOutput> OF_THREAD = new ThreadLocal<>();

    private final ByteArrayBuilder bytes = new ByteArrayBuilder();
    final JsonGenerator generator = Jackson.FACTORY.createGenerator(ObjectWriteContext.empty(), bytes);
    private boolean ready = true;

    private JsonOutput() {}

    static byte[] write(Binding binding, @Nullable Object value) {
        JsonOutput out = OF_THREAD.get();
        if (out == null || !out.ready) {
            out = new JsonOutput();
            OF_THREAD.set(out);
        }
        out.ready = false;
        try {
            out.value(binding, value);
            out.generator.flush();
        } catch (JacksonException e) {
            throw out.error("cannot be written: " + Wording.reason(e));
        }
        byte[] written = out.bytes.toByteArray();
        out.bytes.reset();
        out.ready = true;
        return written;
    }

    void value(Binding binding, @Nullable Object value) {
        if (value == null) {
            binding.writeNull(this);
        } else {
            binding.write(value, this);
        }
    }

    WeirException error(String predicate) {
        return new WeirException(Wording.subject(generator.streamWriteContext()) + " " + predicate + ".");
    }
}
