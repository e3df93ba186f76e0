package dev.weir.engine.catalog;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.weir.core.codec.KeyEquality;
import dev.weir.type.DataType;

/** Turns keys into texts that are equal exactly when the keys are, also when several are joined. */
final class Identities {
    private final KeyEquality<Object> equality;

    @SuppressWarnings("unchecked") // it is given only keys of the type
    Identities(DataType<?> type) {
        this.equality = (KeyEquality<Object>) KeyEquality.of(type);
    }

    String of(Object key) {
        byte[] canonical = equality.canonical(key);
        return canonical.length + ":" + new String(canonical, ISO_8859_1);
    }

    int hash(Object key) {
        return equality.hash(key);
    }
}
